"""Joining and leaving a club. To do either twice changes nothing."""

from django.db import transaction

from accounts.models import Member
from game.actions.clubs import locks
from game.actions.tables import entry
from game.models import Club
from game.models.clubs import MOST_JOINED, MOST_MEMBERS
from game.models.tables import kept_apart_from
from game.wording.clubs import ClubReason, ClubRefusedError


@transaction.atomic
def join(club_id: int, member: Member) -> None:
    entry.lock_member(member)
    club = locks.locked(club_id)
    if club.memberships.current().filter(member=member).exists():
        return
    if not club.welcomes(member.pk) or kept_apart_from(member).contains(club.manager):
        raise ClubRefusedError(ClubReason.UNWELCOME)
    admit(club, member)


def admit(club: Club, member: Member) -> None:
    """With both rows locked."""
    if member.memberships.current().count() >= MOST_JOINED:
        raise ClubRefusedError(ClubReason.JOINED_TOO_MANY, most=MOST_JOINED)
    if club.memberships.current().count() >= MOST_MEMBERS:
        raise ClubRefusedError(ClubReason.FULL, most=MOST_MEMBERS)
    club.memberships.create(member=member)


@transaction.atomic
def leave(club_id: int, member: Member) -> None:
    club = locks.locked(club_id)
    _require_not_manager(club, member)
    club.memberships.current().filter(member=member).delete()


@transaction.atomic
def remove(club_id: int, manager: Member, member: Member) -> None:
    """The link no longer lets them in."""
    club = locks.managed(club_id, manager)
    _require_not_manager(club, member)
    club.memberships.filter(member=member).update(is_removed=True)


@transaction.atomic
def let_back(club_id: int, manager: Member, member: Member) -> None:
    """Whether to join again is for them to say."""
    locks.managed(club_id, manager).memberships.filter(member=member, is_removed=True).delete()


def _require_not_manager(club: Club, member: Member) -> None:
    if club.manager_id == member.pk:
        raise ClubRefusedError(ClubReason.MANAGER_STAYS)
