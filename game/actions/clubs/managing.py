"""A club as a whole: founding, naming, handing over and closing it."""

from django.db import transaction
from django.db.models import Q

from accounts.actions import members, staff
from accounts.models import Deed, Member
from game.actions.clubs import locks, memberships
from game.actions.community import inbox
from game.actions.tables import entry
from game.models import Club
from game.models.clubs import MOST_RUN
from game.wording.clubs import ClubReason, ClubRefusedError
from game.wording.news.clubs import ClubHandedOver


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
    _pass_to(club, heir)


@transaction.atomic
def close(club_id: int, manager: Member) -> None:
    """Its evenings stay, as tournaments of no club."""
    locks.managed(club_id, manager).delete()


def forget(member: Member) -> None:
    """For the deletion of an account, whose row is locked. A name that they wrote goes with it.

    A club of theirs passes to its member of longest standing, whose own deletion would wait here.
    """
    theirs = Q(pk__in=member.memberships.values("club")) | Q(named_by=member)
    for club in Club.objects.filter(theirs).select_for_update(no_key=True).order_by("pk"):
        club.memberships.filter(member=member).delete()
        Club.objects.filter(pk=club.pk, named_by=member).update(name="", named_by=None)
        if club.manager_id != member.pk:
            continue
        if eldest := club.memberships.current().order_by("pk").first():
            _pass_to(club, eldest.member)
        else:
            club.delete()


def _pass_to(club: Club, heir: Member) -> None:
    Club.objects.filter(pk=club.pk).update(manager=heir)
    inbox.withdraw(ClubHandedOver, club.code)
    inbox.notify(heir, ClubHandedOver(), about=club.code, url=club.get_absolute_url())
