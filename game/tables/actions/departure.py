"""A member goes, whatever their table is doing."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import budget
from accounts.actions import addresses, guests, members
from accounts.models import Member
from game import signals
from game.engine.live.commands import MemberMove
from game.engine.moves import Leave
from game.matches.actions import play
from game.matches.models import Player
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import seating
from game.tables.models import Seat, Table
from ledger.actions import wallets

# A refusal means that a match has just begun or ended, which cannot happen again at once.
_ATTEMPTS = 3

GUESTS_IN_A_STEP = 200


def vacate_seat(member: Member) -> None:
    """During a match this is leaving: a bot takes the seat, and the member forfeits."""
    for _ in range(_ATTEMPTS):
        seat = Seat.objects.select_related("table").filter(member=member).first()
        if seat is None:
            return
        with suppress(RefusedError):
            if seat.table.holds_its_players and seat.table.match_id:
                play.submit(seat.table.match_id, MemberMove(seat.position, "", Leave()))
            else:
                seating.stand_up(seat.table_id, member)


def delete_account(member: Member) -> None:
    """Matches and ledger entries stay, without a name. So does what moderation needs, for a time.

    The seat is given up first, in a transaction of its own, since that locks a match and a table.
    """
    for _ in range(_ATTEMPTS):
        for bot_account in member.bot_accounts.select_related("member"):
            delete_account(bot_account.member)
        vacate_seat(member)
        with transaction.atomic():
            if not members.lock_any(member):
                return
            # Or another tab has sat down, or made a bot account.
            if not (Seat.objects.filter(member=member).exists() or member.bot_accounts.exists()):
                _delete(member)
                return
    raise RefusedError(TableReason.ALREADY_SEATED)


@transaction.atomic
def delete_idle_guests(guests: QuerySet[Member]) -> None:
    """Together, in as few statements as one takes. It leaves those who hold a place somewhere."""
    locking = guests.select_for_update(no_key=True).order_by("pk")
    locked = Member.objects.filter(pk__among=list(locking.values_list("pk", flat=True)))
    member_ids = list(idle_guests(locked).values_list("pk", flat=True))
    _leave_tables_and_matches(member_ids)
    Member.objects.filter(pk__among=member_ids).only("pk").delete()


def idle_guests(among: QuerySet[Member]) -> QuerySet[Member]:
    """Nobody need hear that they go. A guest has no wallet or bot account, and leaves no record."""
    places = signals.ask(signals.places_of_guests, Member)
    queuing = Table.next_up.through.objects.values("member")
    idle = among.filter(is_guest=True, seat=None).exclude(pk__in=queuing)
    return idle.filter(**{relation: None for relations in places for relation in relations})


def _delete(member: Member) -> None:
    seating.leave_queues(member)
    signals.member_leaving.send(Member, member=member)
    _leave_tables_and_matches([member.pk])
    wallets.close_wallet(member)
    signals.deleting_member.send(Member, member=member)
    announce.member_changed(member)
    members.delete(member)


def _leave_tables_and_matches(member_ids: Collection[int]) -> None:
    """The deletion would change these tables and players last, while it held the ledger's locks.

    A match's last card takes them in the usual order, so each would wait for the other.
    """
    awaited = list(Table.objects.filter(next_up__in=member_ids).values_list("pk", flat=True))
    theirs = Q(host__in=member_ids) | Q(chosen_by__in=member_ids) | Q(pk__in=awaited)
    tables = Table.objects.filter(theirs)
    list(tables.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    Player.objects.filter(member__in=member_ids).update(member=None)


def purge() -> None:
    """Deletes forgotten guests, and frees the names of those who never confirmed an address."""
    addresses.lapse()
    for batch in budget.batches(idle_guests(guests.forgotten()), GUESTS_IN_A_STEP):
        delete_idle_guests(guests.forgotten().filter(pk__among=batch))
    for gone in (guests.forgotten(), addresses.abandoned_sign_ups()):
        for member_id in list(gone.values_list("pk", flat=True)):
            member = Member(pk=member_id)
            with transaction.atomic():
                if members.lock_any(member) and gone.filter(pk=member_id).exists():  # still
                    delete_account(member)
            budget.rest()
