"""A club's evenings and seasons, and "Again next week" for any tournament."""

from copy import copy
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from game.actions.clubs import locks
from game.actions.community import inbox
from game.actions.tables import entry
from game.actions.tournaments import lifecycle, organising
from game.models import Club, Evening, Tournament
from game.models.clubs import MOST_EVENINGS
from game.wording.clubs import ClubReason, ClubRefusedError
from game.wording.news.clubs import EveningPlanned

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
    if evening := Evening.objects.filter(tournament=earlier).first():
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
    """One of the manager's own tournaments, such as the one that led them to found the club."""
    club = locks.managed(club_id, manager)
    with lifecycle.changing(tournament.pk) as locked:
        lifecycle.require_organiser(locked, manager)
        if (evening := Evening.objects.filter(tournament=locked).first()) is None:
            _count_in(club, locked)
        elif evening.club_id != club_id:
            raise ClubRefusedError(ClubReason.HAS_A_CLUB)


@transaction.atomic
def take_out(club_id: int, manager: Member, tournament: Tournament) -> None:
    """The tournament stays as it is."""
    if locks.managed(club_id, manager).evenings.filter(tournament=tournament).delete()[0]:
        inbox.withdraw(EveningPlanned, tournament.code)


@transaction.atomic
def end_season(club_id: int, manager: Member) -> None:
    """Evenings that are not over move on to the next. A second tap finds that one empty."""
    club = locks.managed(club_id, manager)
    evenings = club.evenings.filter(season=club.season)
    if not evenings.filter(tournament__finished_at__isnull=False).exists():
        raise ClubRefusedError(ClubReason.SEASON_EMPTY)
    club.season += 1
    club.save()
    evenings.filter(tournament__finished_at=None).update(season=club.season)


def _count_in(club: Club, tournament: Tournament) -> None:
    if club.evenings.filter(season=club.season).count() >= MOST_EVENINGS:
        raise ClubRefusedError(ClubReason.SEASON_FULL, most=MOST_EVENINGS)
    club.evenings.create(tournament=tournament, season=club.season)
    if not tournament.finished_at:
        news, url = EveningPlanned(), tournament.get_absolute_url()
        others = club.memberships.current().exclude(member=club.manager_id)
        for each in others.select_related("member"):
            inbox.notify(each.member, news, about=tournament.code, url=url, sender=club.manager)
