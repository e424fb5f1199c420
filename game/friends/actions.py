"""Asking to be friends, parting, and invitations. Each holds the locks of both members."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import budget
from accounts.actions import members
from accounts.models import Friendship, Member
from accounts.models.friendships import MOST_FRIENDS, REQUESTS_IN_A_DAY, friends_of
from game.friends.notices import INVITATION_LASTS, FriendAccepted, FriendRequest, Invitation
from game.inbox import actions as inbox
from game.inbox.models import KEPT_FOR, Notice
from game.refusals import RefusedError, TableReason
from game.tables.actions import lobby, seating
from game.tables.models import Kind, Status, Table, kept_apart_from

State = Friendship.State

DAY = timedelta(days=1)

AGAIN_AFTER = timedelta(minutes=1)  # from when the friend saw the last


class FriendReason(TextChoices):
    CANNOT_BEFRIEND = "cannot_befriend", _("You cannot add this player as a friend.")
    ASKED_TODAY = "asked_today", _("You can ask the same member only once in 24 hours.")
    TOO_MANY_REQUESTS = "too_many_requests", _("You can send %(most)s friend requests in 24 hours.")
    TOO_MANY_FRIENDS = "too_many_friends", _("One of you has %(most)s friends, which is the most.")
    LINK_REPLACED = "link_replaced", _("This link no longer works. Ask your friend for a new one.")
    NO_REQUEST = "no_request", _("That request is no longer open.")
    NOT_FRIENDS = "not_friends", _("You can invite only your friends.")
    FRIEND_CANNOT_COME = "friend_cannot_come", _("This friend cannot come to a table for now.")
    NO_SEAT_TO_OFFER = "no_seat_to_offer", _("Your table has no seat for this friend.")
    INVITED_JUST_NOW = "invited_just_now", _("They have just seen your invitation. Wait a minute.")


@transaction.atomic
def ask(member: Member, other: Member) -> Friendship:
    """To ask one who has asked already is to accept. To ask twice changes nothing."""
    lock_both(member, other)
    _require_can_befriend(member, other)
    between = Friendship.objects.between(member, other)
    if standing := between.exclude(state=State.ENDED).first():
        is_theirs = standing.state == State.ASKED and standing.asked_id == member.pk
        return accept(member, other) if is_theirs else standing
    _tell(other, FriendRequest(), member)
    return _begin(member, other, State.ASKED)


def _begin(member: Member, other: Member, state: State) -> Friendship:
    lately = Friendship.objects.filter(asker=member, asked_at__gt=timezone.now() - DAY)
    if lately.filter(asked=other).exists():
        raise RefusedError(FriendReason.ASKED_TODAY)
    if lately.count() >= REQUESTS_IN_A_DAY:
        raise RefusedError(FriendReason.TOO_MANY_REQUESTS, most=REQUESTS_IN_A_DAY)
    _require_room(member, other)
    Friendship.objects.between(member, other).delete()
    return Friendship.objects.create(asker=member, asked=other, state=state)


@transaction.atomic
def accept(member: Member, asker: Member) -> Friendship:
    lock_both(member, asker)
    friendship = Friendship.objects.filter(asker=asker, asked=member).first()
    if friendship is None or friendship.state == State.ENDED:
        raise RefusedError(FriendReason.NO_REQUEST)
    if friendship.state == State.ASKED:
        _require_can_befriend(member, asker)
        _require_room(member, asker)
        friendship.state = State.ACCEPTED
        friendship.save(update_fields=["state"])
        inbox.withdraw(FriendRequest, str(asker.pk), member)
        _tell(asker, FriendAccepted(), member)
    return friendship


@transaction.atomic
def befriend(member: Member, other: Member) -> None:
    """For when `other` has agreed beforehand. The member's limits on asking hold."""
    lock_both(member, other)
    _require_can_befriend(member, other)
    standing = Friendship.objects.between(member, other).exclude(state=State.ENDED).first()
    if standing is None:
        _begin(member, other, State.ACCEPTED)
    elif standing.state == State.ASKED:
        accept(standing.asked, standing.asker)
    else:
        return
    _tell(other, FriendAccepted(), member)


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


def _require_can_befriend(member: Member, other: Member) -> None:
    """The refusal tells neither of a block nor of a ban."""
    are_members = member.can_have_friends and other.can_have_friends
    if not are_members or kept_apart_from(member).contains(other) or other.sanctions.ban():
        raise RefusedError(FriendReason.CANNOT_BEFRIEND)


def _require_room(*both: Member) -> None:
    if any(friends_of(each).count() >= MOST_FRIENDS for each in both):
        raise RefusedError(FriendReason.TOO_MANY_FRIENDS, most=MOST_FRIENDS)


def _tell(member: Member, content: FriendRequest | FriendAccepted, sender: Member) -> None:
    inbox.notify(member, content, about=str(sender.pk), sender=sender)


# Invitations to a table


def invite(member: Member, friend: Member) -> Table:
    """To the member's table. One who has none to share opens a private one first."""
    _require_leave_to_invite(member, friend)
    table = _shared_table(member) or _open_table(member)
    with transaction.atomic():
        lock_both(member, friend)
        _require_leave_to_invite(member, friend)  # still
        seats = list(table.seats.all())
        if friend.pk in {seat.member_id for seat in seats}:
            return table
        is_welcome = Table.objects.welcoming(friend).contains(table)
        if not (is_welcome and table.has_room_next_match(seats)):
            raise RefusedError(FriendReason.NO_SEAT_TO_OFFER)
        invitations = friend.notices.telling(Invitation)
        inbox.discard(invitations.filter(sender=member) | invitations.filter(about=table.code))
        inbox.notify(
            friend,
            Invitation(table.mode, table.stake),
            about=table.code,
            url=table.get_absolute_url(),
            sender=member,
            alert_for=INVITATION_LASTS,
        )
    return table


def accept_invitation(member: Member, code: str) -> Table:
    """Takes a seat, or else waits for one in the next match."""
    table = Table.objects.get(code=code)
    if table.seats.filter(member=member).exists():
        return table
    if table.status == Status.PLAYING and not table.seats_on_offer(table.seats.all()):
        seating.wait_for_seat(table.pk, member)
        return table
    try:
        return lobby.join(table.pk, member)
    except RefusedError as refusal:
        if refusal.reason is not TableReason.ALREADY_SEATED:
            raise
    # Two friends may each be waiting at a table of their own.
    seating.stand_up_between_matches(member)
    return lobby.join(table.pk, member)


def _require_leave_to_invite(member: Member, friend: Member) -> None:
    if not friends_of(member).contains(friend):
        raise RefusedError(FriendReason.NOT_FRIENDS)
    if friend.sanctions.ban():
        raise RefusedError(FriendReason.FRIEND_CANNOT_COME)
    sent = friend.notices.telling(Invitation).filter(sender=member)
    now = timezone.now()
    if sent.filter(read_at__gt=now - AGAIN_AFTER, read_at__lte=now).exists():
        raise RefusedError(FriendReason.INVITED_JUST_NOW)


def _shared_table(member: Member) -> Table | None:
    """Not a solo table, nor one whose match is over unless they want another."""
    in_use = ~Q(status=Status.FINISHED) | Q(seats__wants_rematch=True)
    return Table.objects.filter(in_use, ~Q(kind=Kind.PRACTICE), seats__member=member).first()


def _open_table(member: Member) -> Table:
    """With the game and the rules that they last chose, and no gold at stake."""
    draft = Table(kind=Kind.PRIVATE)
    if last := member.chosen_tables.exclude(kind=Kind.PRACTICE).order_by("pk").last():
        for setting in ("mode", "options", "speed", "length"):
            setattr(draft, setting, getattr(last, setting))
    try:
        return lobby.open_table(member, draft)
    except RefusedError:
        if table := _shared_table(member):  # A double tap's other half has opened it.
            return table
        raise
