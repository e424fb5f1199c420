"""A club as a whole: founding, naming, handing over and closing it."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts import budget
from accounts.actions import members, staff
from accounts.models import Deed, Member, Sanction
from game.actions.clubs import locks, memberships
from game.actions.community import inbox
from game.actions.tables import entry
from game.actions.tournaments import lifecycle, organising
from game.models import Club, Notice, Tournament
from game.models.clubs import MOST_RUN
from game.wording.clubs import ClubReason, ClubRefusedError
from game.wording.news.clubs import ClubClosed, ClubHandedOver, MembershipChanged, SeasonEnded


@transaction.atomic
def found(manager: Member, name: str) -> Club:
    """A form that is sent twice makes one club."""
    entry.lock_member(manager)
    if same := manager.managed_clubs.filter(name=name).first():
        return same
    if manager.managed_clubs.count() >= MOST_RUN:
        raise ClubRefusedError(ClubReason.RUNS_TOO_MANY, most=MOST_RUN)
    club = Club.objects.create(name=name, named_by=manager, manager=manager)
    memberships.admit(club, manager)
    return club


@transaction.atomic
def change_settings(club_id: int, manager: Member, name: str, is_open: bool) -> None:
    club = locks.managed(club_id, manager)
    if name != club.name:
        club.name, club.named_by = name, manager
    club.is_open = is_open
    club.save()


@transaction.atomic
def remove_name(club_id: int, moderator: Member) -> None:
    club = locks.locked(club_id)
    if author := club.named_by:
        staff.require_authority(moderator, author)
        staff.log(moderator, Deed.RENAME, author, club.get_absolute_url())
        Club.objects.filter(pk=club_id).update(name="", named_by=None)


@transaction.atomic
def hand_over(club_id: int, manager: Member, heir: Member) -> None:
    are_here = members.lock(manager, heir)
    club = locks.managed(club_id, manager)
    is_in = club.memberships.current().filter(member=heir).exists()
    if not (are_here and is_in) or heir.managed_clubs.count() >= MOST_RUN:
        raise ClubRefusedError(ClubReason.CANNOT_TAKE_OVER, most=MOST_RUN)
    if heir.sanctions.ban():
        raise ClubRefusedError(ClubReason.HEIR_BANNED)
    if heir != manager:
        _pass_to(club, heir)
        _give_manager_evenings(club, manager)


@transaction.atomic
def close(club_id: int, manager: Member) -> None:
    """Its evenings stay, as tournaments of no club."""
    club = locks.managed(club_id, manager)
    of_club = Notice.objects.telling(ClubHandedOver, MembershipChanged, SeasonEnded)
    inbox.discard(of_club.filter(about=club.code))
    memberships.tell_all(club, ClubClosed(), about=club.code, url=reverse("clubs:list"))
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
    inbox.withdraw(ClubHandedOver, club.code)
    inbox.notify(heir, ClubHandedOver(), about=club.code, url=club.get_absolute_url())


def _give_manager_evenings(club: Club, organiser: Member, back_at: datetime | None = None) -> None:
    """Those of the club that cannot wait for their organiser."""
    if club.manager.sanctions.ban():
        return
    theirs = organiser.organised.filter(evening__club=club, evening__counts=True, finished_at=None)
    for key in theirs.order_by("pk").values_list("pk", flat=True):
        with lifecycle.changing(key) as evening:
            if evening.organiser_id == organiser.pk and organising.is_stranded(evening, back_at):
                organising.pass_to(evening, club.manager)
