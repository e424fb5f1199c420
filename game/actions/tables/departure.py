"""A member goes, whatever their table is doing."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from accounts.actions import members
from accounts.models import Member
from game.actions import announce
from game.actions.clubs import managing
from game.actions.community import records
from game.actions.matches import play
from game.actions.tables import seating
from game.actions.tournaments import organising
from game.engine.live.commands import MemberMove
from game.engine.moves import Leave
from game.models import Seat, Table
from game.wording.refusals import RefusedError, TableReason
from ledger.actions import wallets

# A refusal means that a match has just begun or ended, which cannot happen again at once.
_ATTEMPTS = 3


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
        for program in member.programs.select_related("member"):
            delete_account(program.member)
        vacate_seat(member)
        with transaction.atomic():
            if not members.lock_any(member):
                return
            # Or another tab has sat down, or made a bot account.
            if not (Seat.objects.filter(member=member).exists() or member.programs.exists()):
                _delete(member)
                return
    raise RefusedError(TableReason.ALREADY_SEATED)


def _delete(member: Member) -> None:
    """The deletion would change these tables and players last, while it held the ledger's locks.

    A match's last card takes them in the usual order, so each would wait for the other.
    """
    managing.forget(member)
    organising.forget(member)
    awaited = Table.objects.filter(next_up=member).values_list("pk", flat=True)
    tables = Table.objects.filter(Q(host=member) | Q(chosen_by=member) | Q(pk__in=list(awaited)))
    list(tables.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    member.played.update(member=None)
    wallets.close_wallet(member)
    records.keep(member)
    announce.member_changed(member)
    members.delete(member)
