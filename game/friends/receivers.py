from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Friendship, Member
from accounts.models.friendships import names_of_friends
from game import signals
from game.friends import actions
from game.friends.notices import Invitation
from game.friends.whereabouts import IN_THE_LOBBY, whereabouts
from game.http import MemberRequest
from game.inbox.models import Notice
from game.tables.models import Table


@receiver(signals.member_blocked)
def part(member: Member, other: Member, **kwargs: Any) -> None:
    actions.part(member, other)


@receiver(signals.notice_opened, sender=Invitation)
def accept_invitation(notice: Notice, **kwargs: Any) -> Table:
    return actions.accept_invitation(notice.member, notice.about)


@receiver(signals.showing_lobby)
def add_cards(member: Member, context: dict[str, Any], **kwargs: Any) -> None:
    context["friends"] = whereabouts(member, IN_THE_LOBBY) if member.can_have_friends else []


@receiver(signals.polling_inbox)
def refresh_cards(request: MemberRequest, context: dict[str, Any], **kwargs: Any) -> None:
    if "friends" in request.GET:
        add_cards(request.user, context)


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
    }
