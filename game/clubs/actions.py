"""All that changes a club. Its row is locked after its members', and before any tournament's."""

from copy import copy
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, TextChoices
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import budget
from accounts.actions import members, staff
from accounts.models import Deed, Member, Sanction
from game.clubs import notices
from game.clubs.models import MOST_EVENINGS, MOST_JOINED, MOST_MEMBERS, MOST_RUN, Club, Evening
from game.inbox import actions as inbox
from game.inbox.models import Notice
from game.inbox.notices import NoticeKind
from game.refusals import RefusedError
from game.tables.actions import entry
from game.tables.models import kept_apart_from
from game.tournaments.actions import lifecycle, listing, organising
from game.tournaments.models import Tournament

A_WEEK = timedelta(weeks=1)


class ClubReason(TextChoices):
    GONE = "gone", _("This club has closed.")
    NOT_MANAGER = "not_manager", _("Only the club's manager can do that.")
    RUNS_TOO_MANY = (
        "runs_too_many",
        _("You can run %(most)s clubs. Hand one over, or close it, first."),
    )
    JOINED_TOO_MANY = "joined_too_many", _("You can be in %(most)s clubs. Leave one first.")
    FULL = "full", _("This club has %(most)s members, which is the most that a club can have.")
    UNWELCOME = "unwelcome", _("You cannot join this club.")
    MANAGER_STAYS = "manager_stays", _("A club needs its manager. Hand it over, or close it.")
    CANNOT_TAKE_OVER = (
        "cannot_take_over",
        _("Choose a member of the club who runs fewer than %(most)s clubs."),
    )
    SEASON_FULL = (
        "season_full",
        _("A season has at most %(most)s evenings. Start a new season first."),
    )
    SEASON_EMPTY = "season_empty", _("A season can end once one of its evenings has been played.")
    HAS_A_CLUB = "has_a_club", _("That evening belongs to another club.")
    SEASON_OVER = "season_over", _("That evening's season has ended, and its table stays as it is.")
    HEIR_BANNED = "heir_banned", _("That member cannot take over at the moment. Choose another.")


# For use in a transaction. Each gives the club as it is now.


def locked(club_id: int) -> Club:
    if club := Club.objects.select_for_update(no_key=True).filter(pk=club_id).first():
        return club
    raise RefusedError(ClubReason.GONE)


def managed(club_id: int, manager: Member) -> Club:
    if (club := locked(club_id)).manager_id != manager.pk:
        raise RefusedError(ClubReason.NOT_MANAGER)
    return club


# Joining and leaving a club. To do either twice changes nothing.


@transaction.atomic
def join(club_id: int, member: Member) -> None:
    entry.lock_member(member)
    club = locked(club_id)
    if club.memberships.current().filter(member=member).exists():
        return
    if not club.welcomes(member.pk) or kept_apart_from(member).contains(club.manager):
        raise RefusedError(ClubReason.UNWELCOME)
    admit(club, member)


def admit(club: Club, member: Member) -> None:
    """With both rows locked."""
    if member.memberships.current().count() >= MOST_JOINED:
        raise RefusedError(ClubReason.JOINED_TOO_MANY, most=MOST_JOINED)
    if club.memberships.current().count() >= MOST_MEMBERS:
        raise RefusedError(ClubReason.FULL, most=MOST_MEMBERS)
    club.memberships.create(member=member)


@transaction.atomic
def leave(club_id: int, member: Member) -> None:
    club = locked(club_id)
    _require_not_manager(club, member)
    club.memberships.current().filter(member=member).delete()


@transaction.atomic
def remove(club_id: int, manager: Member, member: Member) -> None:
    """The link no longer lets them in."""
    club = managed(club_id, manager)
    _require_not_manager(club, member)
    if club.memberships.current().filter(member=member).update(is_removed=True):
        _tell(club, member, notices.MembershipChanged(is_removed=True))


@transaction.atomic
def let_back(club_id: int, manager: Member, member: Member) -> None:
    """Whether to join again is for them to say."""
    club = managed(club_id, manager)
    if club.memberships.filter(member=member, is_removed=True).delete()[0]:
        _tell(club, member, notices.MembershipChanged(is_removed=False))


def _tell(club: Club, member: Member, content: notices.MembershipChanged) -> None:
    inbox.withdraw(notices.MembershipChanged, club.code, member)
    inbox.notify(member, content, about=club.code, url=club.get_absolute_url())


def tell_all(club: Club, content: NoticeKind, *, about: str, url: str) -> None:
    """From the manager to the other members."""
    others = club.memberships.current().exclude(member=club.manager_id)
    keys = others.values_list("member", flat=True)
    inbox.notify_all(keys, content, about=about, url=url, sender=club.manager)


def _require_not_manager(club: Club, member: Member) -> None:
    if club.manager_id == member.pk:
        raise RefusedError(ClubReason.MANAGER_STAYS)


# A club as a whole: founding, naming, handing over and closing it.


@transaction.atomic
def found(manager: Member, name: str, is_listed: bool = False) -> Club:
    """A form that is sent twice makes one club."""
    entry.lock_member(manager)
    if same := manager.managed_clubs.filter(name=name).first():
        return same
    if manager.managed_clubs.count() >= MOST_RUN:
        raise RefusedError(ClubReason.RUNS_TOO_MANY, most=MOST_RUN)
    club = Club.objects.create(name=name, named_by=manager, manager=manager, is_listed=is_listed)
    listing.screen(club, manager)
    admit(club, manager)
    return club


@transaction.atomic
def change_settings(
    club_id: int, manager: Member, name: str, is_open: bool, is_listed: bool = False
) -> None:
    entry.lock_member(manager)
    club = managed(club_id, manager)
    if name != club.name:
        club.name, club.named_by = name, manager
    club.is_open, club.is_listed = is_open, is_listed
    listing.screen(club, manager)
    club.save()


@transaction.atomic
def keep_off_list(club_id: int, moderator: Member, *, off: bool) -> None:
    club = locked(club_id)
    listing.keep_off(club, moderator, club.manager, off=off)
    club.save()


@transaction.atomic
def remove_name(club_id: int, moderator: Member) -> None:
    club = locked(club_id)
    if author := club.named_by:
        staff.require_authority(moderator, author)
        staff.log(moderator, Deed.RENAME, author, club.get_absolute_url())
        Club.objects.filter(pk=club_id).update(name="", named_by=None)


@transaction.atomic
def hand_over(club_id: int, manager: Member, heir: Member) -> None:
    are_here = members.lock(manager, heir)
    club = managed(club_id, manager)
    is_in = club.memberships.current().filter(member=heir).exists()
    if not (are_here and is_in) or heir.managed_clubs.count() >= MOST_RUN:
        raise RefusedError(ClubReason.CANNOT_TAKE_OVER, most=MOST_RUN)
    if heir.sanctions.ban():
        raise RefusedError(ClubReason.HEIR_BANNED)
    if heir != manager:
        _pass_to(club, heir)
        _give_manager_evenings(club, manager)


@transaction.atomic
def close(club_id: int, manager: Member) -> None:
    """Its evenings stay, as tournaments of no club."""
    club = managed(club_id, manager)
    of_club = Notice.objects.telling(
        notices.ClubHandedOver, notices.MembershipChanged, notices.SeasonEnded
    )
    inbox.discard(of_club.filter(about=club.code))
    tell_all(club, notices.ClubClosed(), about=club.code, url=reverse("clubs:list"))
    club.delete()


def forget(member: Member) -> None:
    """For the deletion of an account, whose row is locked. A name that they wrote goes with it."""
    for club in _lock_all_of(member):
        club.memberships.filter(member=member).delete()
        Club.objects.filter(pk=club.pk, named_by=member).update(name="", named_by=None)
        if club.manager_id != member.pk or _passed_on(club):
            _give_manager_evenings(club, member)
        else:
            club.delete()


def follow_ban(member: Member, ban: Sanction) -> None:
    """With the member's row locked. A club waits for a manager whose ban will end."""
    for club in _lock_all_of(member):
        if club.manager_id != member.pk or (ban.until is None and _passed_on(club)):
            _give_manager_evenings(club, member, back_at=ban.until)


def follow_bans() -> None:
    """For what stayed with a banned member, such as a club that had nobody else in it then."""
    organisers = Tournament.objects.open().values("organiser")
    in_charge = Q(member__in=Club.objects.values("manager")) | Q(member__in=organisers)
    banned = organising.bans().filter(in_charge).values("member")
    for member in Member.objects.filter(pk__in=banned):
        with transaction.atomic():
            if members.lock_any(member) and (ban := member.sanctions.ban()):
                follow_ban(member, ban)
                organising.follow_ban(member, ban)
        budget.rest()


def _lock_all_of(member: Member) -> list[Club]:
    """And then their tournaments, which could not be taken in order club by club."""
    evenings = member.organised.filter(finished_at=None).values("evening__club")
    theirs = Q(pk__in=member.memberships.values("club")) | Q(named_by=member) | Q(pk__in=evenings)
    clubs = list(Club.objects.filter(theirs).select_for_update(no_key=True).order_by("pk"))
    if clubs:
        lifecycle.lock_all_of(member)
    return clubs


def _passed_on(club: Club) -> bool:
    """To its member of longest standing, whose own deletion or ban would wait for the club's lock.

    One who is banned for a time comes after the others, and one who is banned for good never.
    """
    ban = organising.bans().filter(member=OuterRef("member"))
    heirs = club.memberships.current().exclude(Exists(ban.filter(until=None)))
    if eldest := heirs.order_by(Exists(ban), "pk").first():
        _pass_to(club, eldest.member)
    return eldest is not None


def _pass_to(club: Club, heir: Member) -> None:
    club.manager = heir
    club.save(update_fields=["manager"])
    inbox.withdraw(notices.ClubHandedOver, club.code)
    inbox.notify(heir, notices.ClubHandedOver(), about=club.code, url=club.get_absolute_url())


def _give_manager_evenings(club: Club, organiser: Member, back_at: datetime | None = None) -> None:
    """Those of the club that cannot wait for their organiser."""
    if club.manager.sanctions.ban():
        return
    theirs = organiser.organised.filter(evening__club=club, evening__counts=True, finished_at=None)
    for key in theirs.order_by("pk").values_list("pk", flat=True):
        with lifecycle.changing(key) as evening:
            if evening.organiser_id == organiser.pk and organising.is_stranded(evening, back_at):
                organising.pass_to(evening, club.manager)


# A club's evenings and seasons, and "Again next week" for any tournament.


@transaction.atomic
def plan(club_id: int, manager: Member, draft: Tournament) -> Tournament:
    entry.lock_member(manager)
    club = managed(club_id, manager)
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
    club = managed(club_id, manager)
    with lifecycle.changing(tournament.pk) as locked:
        evening = Evening.objects.filter(tournament=locked).first()
        if not (evening and evening.club_id == club_id):
            lifecycle.require_organiser(locked, manager)
        if not (evening and evening.counts):
            _count_in(club, locked)
        elif evening.club_id != club_id:
            raise RefusedError(ClubReason.HAS_A_CLUB)


@transaction.atomic
def take_out(club_id: int, manager: Member, tournament: Tournament) -> None:
    """The tournament stays as it is, and can be counted again until the season ends."""
    club = managed(club_id, manager)
    if not (evening := club.evenings.filter(tournament=tournament, counts=True).first()):
        return
    if evening.season != club.season:
        raise RefusedError(ClubReason.SEASON_OVER)
    evening.counts = False
    evening.save()
    inbox.withdraw(notices.EveningPlanned, tournament.code)
    placed = Member.objects.filter(entered__tournament=tournament, entered__place__isnull=False)
    told = placed.exclude(pk=manager.pk).values_list("pk", flat=True)
    url = tournament.get_absolute_url()
    inbox.notify_all(told, notices.EveningTakenOut(), about=tournament.code, url=url)


@transaction.atomic
def end_season(club_id: int, manager: Member) -> None:
    """Evenings that are not over move on to the next. A second tap finds that one empty."""
    club = managed(club_id, manager)
    club.evenings.filter(counts=False).delete()
    evenings = club.evenings.filter(season=club.season)
    if not evenings.filter(tournament__finished_at__isnull=False).exists():
        raise RefusedError(ClubReason.SEASON_EMPTY)
    inbox.withdraw(notices.SeasonEnded, club.code)
    its_table = f"{club.get_absolute_url()}?season={club.season}#season"
    tell_all(club, notices.SeasonEnded(club.season), about=club.code, url=its_table)
    club.season += 1
    club.save()
    evenings.filter(tournament__finished_at=None).update(season=club.season)


def _count_in(club: Club, tournament: Tournament) -> None:
    if club.evenings.filter(season=club.season, counts=True).count() >= MOST_EVENINGS:
        raise RefusedError(ClubReason.SEASON_FULL, most=MOST_EVENINGS)
    Evening(tournament=tournament, club=club, season=club.season).save()  # over one taken out
    inbox.withdraw(notices.EveningTakenOut, tournament.code)
    if not tournament.finished_at:
        url = tournament.get_absolute_url()
        tell_all(club, notices.EveningPlanned(), about=tournament.code, url=url)
