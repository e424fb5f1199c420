"""A club's evenings and seasons, and "Again next week" for any tournament."""

from copy import copy
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from game.actions.clubs import locks, memberships
from game.actions.community import inbox
from game.actions.tables import entry
from game.actions.tournaments import lifecycle, organising
from game.models import Club, Evening, Tournament
from game.models.clubs import MOST_EVENINGS
from game.wording.clubs import ClubReason, ClubRefusedError
from game.wording.news.clubs import EveningPlanned, EveningTakenOut, SeasonEnded

A_WEEK = timedelta(weeks=1)


@transaction.atomic
def plan(club_id: int, manager: Member, draft: Tournament) -> Tournament:
    entry.lock_member(manager)
    club = locks.managed(club_id, manager)
    tournament = organising.create(manager, draft)
    _count_in(club, tournament)
    return tournament


@transaction.atomic
def again_next_week(earlier: Tournament, member: Member) -> Tournament:
    """With the same settings and club, and no players yet. A second tap finds the first's copy."""
    entry.lock_member(member)
    draft = copy(earlier)
    draft.starts_at = _next_week(earlier)
    own = Tournament.objects.open().filter(organiser=member)
    if made := own.filter(name=draft.name, starts_at=draft.starts_at).first():
        return made
    if evening := Evening.objects.filter(tournament=earlier, counts=True).first():
        return plan(evening.club_id, member, draft)
    lifecycle.require_organiser(earlier, member)
    return organising.create(member, draft)


def _next_week(earlier: Tournament) -> datetime:
    """The same weekday and time, in the first later week in which that is still to come."""
    if (was := earlier.starts_at) is None:
        first_round = earlier.rounds.filter(number=1).first()
        began = first_round.started_at if first_round else earlier.created_at
        was = began.replace(minute=began.minute // 15 * 15, second=0, microsecond=0)
    return was + A_WEEK * (max(0, (timezone.now() - was) // A_WEEK) + 1)


@transaction.atomic
def take_in(club_id: int, manager: Member, tournament: Tournament) -> None:
    """One that was taken out, or one of the manager's own, such as the one that led to the club."""
    club = locks.managed(club_id, manager)
    with lifecycle.changing(tournament.pk) as locked:
        evening = Evening.objects.filter(tournament=locked).first()
        if not (evening and evening.club_id == club_id):
            lifecycle.require_organiser(locked, manager)
        if not (evening and evening.counts):
            _count_in(club, locked)
        elif evening.club_id != club_id:
            raise ClubRefusedError(ClubReason.HAS_A_CLUB)


@transaction.atomic
def take_out(club_id: int, manager: Member, tournament: Tournament) -> None:
    """The tournament stays as it is, and can be counted again until the season ends."""
    club = locks.managed(club_id, manager)
    if not (evening := club.evenings.filter(tournament=tournament, counts=True).first()):
        return
    if evening.season != club.season:
        raise ClubRefusedError(ClubReason.SEASON_OVER)
    evening.counts = False
    evening.save()
    inbox.withdraw(EveningPlanned, tournament.code)
    placed = Member.objects.filter(entered__tournament=tournament, entered__place__isnull=False)
    told = placed.exclude(pk=manager.pk).values_list("pk", flat=True)
    url = tournament.get_absolute_url()
    inbox.notify_all(told, EveningTakenOut(), about=tournament.code, url=url)


@transaction.atomic
def end_season(club_id: int, manager: Member) -> None:
    """Evenings that are not over move on to the next. A second tap finds that one empty."""
    club = locks.managed(club_id, manager)
    club.evenings.filter(counts=False).delete()
    evenings = club.evenings.filter(season=club.season)
    if not evenings.filter(tournament__finished_at__isnull=False).exists():
        raise ClubRefusedError(ClubReason.SEASON_EMPTY)
    inbox.withdraw(SeasonEnded, club.code)
    its_table = f"{club.get_absolute_url()}?season={club.season}#season"
    memberships.tell_all(club, SeasonEnded(club.season), about=club.code, url=its_table)
    club.season += 1
    club.save()
    evenings.filter(tournament__finished_at=None).update(season=club.season)


def _count_in(club: Club, tournament: Tournament) -> None:
    if club.evenings.filter(season=club.season, counts=True).count() >= MOST_EVENINGS:
        raise ClubRefusedError(ClubReason.SEASON_FULL, most=MOST_EVENINGS)
    Evening(tournament=tournament, club=club, season=club.season).save()  # over one taken out
    inbox.withdraw(EveningTakenOut, tournament.code)
    if not tournament.finished_at:
        url = tournament.get_absolute_url()
        memberships.tell_all(club, EveningPlanned(), about=tournament.code, url=url)
