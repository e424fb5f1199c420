from game.actions.matches import play
from game.engine.live.commands import AddSalt
from game.engine.seats import Seat
from game.wording.refusals import RefusedError, TableReason


def add_salt(match_id: int, seat: Seat, salt: str) -> None:
    """A browser is told if its salt was not used, or it would take that for cheating."""
    if play.submit(match_id, AddSalt(seat, salt)).state.salts[seat] != salt:
        raise RefusedError(TableReason.SALT_LATE)
