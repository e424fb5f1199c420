"""Calling a friend to one's table, and answering that call."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from accounts.models.friendships import friends_of
from game.actions.community import friends, inbox
from game.actions.tables import lobby, seating
from game.models import Kind, Status, Table
from game.models.notices import INVITATION_LASTS
from game.wording.news.friends import Invitation
from game.wording.refusals import RefusedError, TableReason

AGAIN_AFTER = timedelta(minutes=1)  # from when the friend saw the last


def invite(member: Member, friend: Member) -> Table:
    """To the member's table. One who has none to share opens a private one first."""
    _require_leave_to_invite(member, friend)
    table = _shared_table(member) or _open_table(member)
    with transaction.atomic():
        friends.lock_both(member, friend)
        _require_leave_to_invite(member, friend)  # still
        seats = list(table.seats.all())
        if friend.pk in {seat.member_id for seat in seats}:
            return table
        is_welcome = Table.objects.welcoming(friend).contains(table)
        if not (is_welcome and table.has_room_next_match(seats)):
            raise RefusedError(TableReason.NO_SEAT_TO_OFFER)
        invitations = friend.notices.telling(Invitation)
        inbox.discard(invitations.filter(sender=member) | invitations.filter(about=table.code))
        inbox.notify(
            friend,
            Invitation(table.mode, table.stake),
            about=table.code,
            url=table.get_absolute_url(),
            sender=member,
            call_for=INVITATION_LASTS,
        )
    return table


def accept(member: Member, code: str) -> Table:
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
        raise RefusedError(TableReason.NOT_FRIENDS)
    if friend.sanctions.ban():
        raise RefusedError(TableReason.FRIEND_CANNOT_COME)
    sent = friend.notices.telling(Invitation).filter(sender=member)
    now = timezone.now()
    if sent.filter(read_at__gt=now - AGAIN_AFTER, read_at__lte=now).exists():
        raise RefusedError(TableReason.INVITED_JUST_NOW)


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
