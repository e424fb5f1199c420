"""The actions of a member's link, which makes whoever opens it their friend."""

from contextlib import suppress

from django.db import transaction

from accounts.actions import members
from accounts.models import Member
from accounts.models.friendships import REQUESTS_IN_A_DAY
from game.friends import actions
from game.friends.actions import FriendReason
from game.friends.models import FriendLink
from game.refusals import RefusedError
from game.tables.actions import entry


def link_of(member: Member) -> FriendLink:
    return FriendLink.objects.get_or_create(owner=member)[0]


@transaction.atomic
def replace(member: Member) -> None:
    """Those who opened the old one, and have yet to sign up, go with it."""
    entry.lock_member(member)
    FriendLink.objects.filter(owner=member).delete()
    link_of(member)


@transaction.atomic
def follow(member: Member, link: FriendLink) -> None:
    _lock(member, link)
    actions.befriend(member, link.owner)


@transaction.atomic
def follow_later(newcomer: Member, link: FriendLink) -> None:
    """Once they are a member, and logged in."""
    _lock(newcomer, link)
    if newcomer.friend_links_opened.count() >= REQUESTS_IN_A_DAY:
        raise RefusedError(FriendReason.TOO_MANY_REQUESTS, most=REQUESTS_IN_A_DAY)
    link.awaited.add(newcomer)


def follow_opened(opener: Member, member: Member) -> None:
    """`opener` is the member, or the guest that they were. Not for use under a lock."""
    for link in opener.friend_links_opened.select_related("owner"):
        link.awaited.remove(opener)
        with suppress(RefusedError):
            follow(member, link)


def _lock(member: Member, link: FriendLink) -> None:
    if not (members.lock(member, link.owner) and FriendLink.objects.contains(link)):
        raise RefusedError(FriendReason.LINK_REPLACED)
