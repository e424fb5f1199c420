"""Joining and leaving a club. To do either twice changes nothing."""

from django.db import transaction

from accounts.models import Member
from game.actions.clubs import locks
from game.actions.community import inbox
from game.actions.tables import entry
from game.models import Club
from game.models.clubs import MOST_JOINED, MOST_MEMBERS
from game.models.tables import kept_apart_from
from game.wording.clubs import ClubReason, ClubRefusedError
from game.wording.news import News
from game.wording.news.clubs import MembershipChanged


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
    if club.memberships.current().filter(member=member).update(is_removed=True):
        _tell(club, member, MembershipChanged(is_removed=True))


@transaction.atomic
def let_back(club_id: int, manager: Member, member: Member) -> None:
    """Whether to join again is for them to say."""
    club = locks.managed(club_id, manager)
    if club.memberships.filter(member=member, is_removed=True).delete()[0]:
        _tell(club, member, MembershipChanged(is_removed=False))


def _tell(club: Club, member: Member, news: MembershipChanged) -> None:
    inbox.withdraw(MembershipChanged, club.code, member)
    inbox.notify(member, news, about=club.code, url=club.get_absolute_url())


def tell_all(club: Club, news: News, *, about: str, url: str) -> None:
    """From the manager to the other members."""
    others = club.memberships.current().exclude(member=club.manager_id)
    keys = others.values_list("member", flat=True)
    inbox.notify_all(keys, news, about=about, url=url, sender=club.manager)


def _require_not_manager(club: Club, member: Member) -> None:
    if club.manager_id == member.pk:
        raise ClubRefusedError(ClubReason.MANAGER_STAYS)
