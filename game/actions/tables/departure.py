"""A member goes, whatever their table is doing."""

from contextlib import suppress

from django.db import transaction

from accounts.actions import members
from accounts.models import Member
from game.actions import announce
from game.actions.matches import play
from game.actions.tables import seating
from game.engine.live.commands import MemberMove
from game.engine.moves import Leave
from game.models import Seat, Status
from game.wording.refusals import RefusedError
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
            if seat.table.status == Status.PLAYING and seat.table.match_id:
                play.submit(seat.table.match_id, MemberMove(seat.position, "", Leave()))
            else:
                seating.stand_up(seat.table_id, member)


@transaction.atomic
def delete_account(member: Member) -> None:
    """Matches and ledger entries stay, without a name. All else of the member's goes."""
    if members.lock_any(member):
        vacate_seat(member)
        wallets.close_wallet(member)
        announce.member_changed(member)
        members.delete(member)
