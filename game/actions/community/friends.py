"""Asking to be friends, answering, and parting. Each holds the locks of both members."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import budget
from accounts.actions import members
from accounts.models import Friendship, Member
from accounts.models.friendships import MOST_FRIENDS, REQUESTS_IN_A_DAY, friends_of
from game.actions.community import inbox
from game.models import Notice
from game.models.notices import KEPT_FOR
from game.models.tables import kept_apart_from
from game.wording.news.friends import FriendAccepted, FriendRequest, Invitation
from game.wording.refusals import RefusedError, TableReason

State = Friendship.State

DAY = timedelta(days=1)


@transaction.atomic
def ask(member: Member, other: Member) -> Friendship:
    """To ask one who has asked already is to accept. To ask twice changes nothing."""
    lock_both(member, other)
    if not (member.can_have_friends and other.can_have_friends):
        raise RefusedError(TableReason.CANNOT_BEFRIEND)
    if kept_apart_from(member).contains(other):
        raise RefusedError(TableReason.CANNOT_BEFRIEND)  # which does not tell of the block
    between = Friendship.objects.between(member, other)
    if standing := between.exclude(state=State.ENDED).first():
        is_theirs = standing.state == State.ASKED and standing.asked_id == member.pk
        return accept(member, other) if is_theirs else standing

    lately = Friendship.objects.filter(asker=member, asked_at__gt=timezone.now() - DAY)
    if lately.filter(asked=other).exists():
        raise RefusedError(TableReason.ASKED_TODAY)
    if lately.count() >= REQUESTS_IN_A_DAY:
        raise RefusedError(TableReason.TOO_MANY_REQUESTS, most=REQUESTS_IN_A_DAY)
    _require_room(member, other)
    between.delete()
    _tell(other, FriendRequest(), member)
    return Friendship.objects.create(asker=member, asked=other)


@transaction.atomic
def accept(member: Member, asker: Member) -> Friendship:
    lock_both(member, asker)
    friendship = Friendship.objects.filter(asker=asker, asked=member).first()
    if friendship is None or friendship.state == State.ENDED:
        raise RefusedError(TableReason.NO_REQUEST)
    if friendship.state == State.ASKED:
        _require_room(member, asker)
        friendship.state = State.ACCEPTED
        friendship.save(update_fields=["state"])
        inbox.withdraw(FriendRequest, str(asker.pk), member)
        _tell(asker, FriendAccepted(), member)
    return friendship


def decline(member: Member, other: Member) -> Friendship | None:
    """Either of them may. A request that was accepted meanwhile is left alone, and returned."""
    _end(member, other, State.ASKED)
    return Friendship.objects.between(member, other).filter(state=State.ACCEPTED).first()


def remove(member: Member, other: Member) -> None:
    _end(member, other, State.ACCEPTED)


def part(member: Member, other: Member) -> None:
    """For a block, which holds their locks. Nothing that one sent the other stays."""
    Friendship.objects.between(member, other).update(state=State.ENDED)
    inbox.discard(Notice.objects.between(member, other))


def purge() -> None:
    """Those that no limit counts any more, and requests whose notice has gone unanswered."""
    now = timezone.now()
    ended = Q(state=State.ENDED, asked_at__lt=now - DAY)
    unanswered = Q(state=State.ASKED, asked_at__lt=now - KEPT_FOR)
    budget.delete(Friendship.objects.filter(ended | unanswered))


def lock_both(member: Member, other: Member) -> None:
    if member == other or not members.lock(member, other):
        raise RefusedError(TableReason.NO_SUCH_MEMBER)


@transaction.atomic
def _end(member: Member, other: Member, state: State) -> None:
    """The other is not told."""
    lock_both(member, other)
    if Friendship.objects.between(member, other).filter(state=state).update(state=State.ENDED):
        between = Notice.objects.between(member, other)
        inbox.discard(between.telling(FriendRequest, FriendAccepted, Invitation))


def _require_room(*both: Member) -> None:
    if any(friends_of(each).count() >= MOST_FRIENDS for each in both):
        raise RefusedError(TableReason.TOO_MANY_FRIENDS, most=MOST_FRIENDS)


def _tell(member: Member, news: FriendRequest | FriendAccepted, sender: Member) -> None:
    inbox.notify(member, news, about=str(sender.pk), sender=sender)
