from contextlib import suppress
from functools import partial
from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Friendship, Member
from accounts.models.friendships import names_of_friends
from accounts.signals import guest_logged_in, signed_up
from game import signals
from game.friends import actions, links
from game.friends.models import FriendLink
from game.friends.notices import Invitation
from game.friends.views import OPENED_LINK
from game.friends.watched import cards_stamps
from game.friends.whereabouts import IN_THE_LOBBY, whereabouts
from game.http import MemberRequest
from game.inbox.models import Notice
from game.refusals import RefusedError
from game.tables.models import Table


@receiver(signals.member_blocked)
def part(member: Member, other: Member, **kwargs: Any) -> None:
    actions.part(member, other)


@receiver([user_signed_up, user_logged_in])
def keep_opened_link(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    """It passes from the session to the account, whose address another browser may confirm."""
    if code := request.session.pop(OPENED_LINK, None):
        with suppress(FriendLink.DoesNotExist, RefusedError):
            links.follow_later(user, FriendLink.objects.get(code=code))


@receiver(user_logged_in)
def follow_links_at_login(user: Member, **kwargs: Any) -> None:
    if user.can_have_friends:
        links.follow_opened(user, user)


@receiver([signed_up, guest_logged_in])
def follow_links_of_guest(member: Member, guest: Member | None = None, **kwargs: Any) -> None:
    opener = guest or member
    if opener.friend_links_opened.exists():
        # Afterwards, since two members are locked in the order of their keys.
        transaction.on_commit(partial(links.follow_opened, opener, member))


@receiver(signals.notice_opened, sender=Invitation)
def accept_invitation(notice: Notice, **kwargs: Any) -> Table:
    return actions.accept_invitation(notice.member, notice.about)


@receiver(signals.showing_lobby)
def add_cards(member: Member, context: dict[str, Any], **kwargs: Any) -> None:
    if member.can_have_friends:
        # The stamp first, so that it is never newer than the cards.
        context["friends_stamp"] = cards_stamps([member.pk])[member.pk]
        context["friends"] = whereabouts(member, IN_THE_LOBBY)


@receiver(signals.showing_latest)
def refresh_cards(request: MemberRequest, context: dict[str, Any], **kwargs: Any) -> None:
    if "friends" in request.GET:
        member = request.user
        context["friends"] = whereabouts(member, IN_THE_LOBBY) if member.can_have_friends else []


@receiver(signals.showing_table)
def add_names(member: Member | None, setup: dict[str, Any], **kwargs: Any) -> None:
    if member and member.can_have_friends:
        names = names_of_friends(member)
        setup |= {"hasFriends": bool(names), "befriended": names}


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    return {
        "friendships": Friendship.objects.of(member).values(
            "state", "asked_at", by=F("asker__username"), to=F("asked__username")
        ),
        "friend_link": FriendLink.objects.filter(owner=member).values("code"),
        "friend_links_opened": member.friend_links_opened.values(of=F("owner__username")),
    }
