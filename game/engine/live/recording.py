"""The record of a live match."""

from collections.abc import Sequence

from msgspec.structs import asdict

from game.engine import shuffle
from game.engine.live.players import Control
from game.engine.live.state import LiveMatch
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.seats import Seat, after


def record_of(state: LiveMatch, moves: Sequence[tuple[int, Seat, str]]) -> Record:
    """`moves` is the whole log in order: a deal's index, a seat, and the move's spelling."""
    assert state.finished, "a record shows every hand and secret"
    salts = state.used_salts
    first_dealer = shuffle.first_dealer(state.secrets[0], salts)
    deals = (
        DealRecord(
            dealer=after(first_dealer, index),
            commitment=shuffle.commitment(secret),
            secret=secret,
            hands=shuffle.hands(secret, salts),
            moves=tuple((seat, text) for deal_index, seat, text in moves if deal_index == index),
        )
        for index, secret in enumerate(state.secrets)
    )
    return Record(
        format=FORMAT,
        variant=state.terms.game.variant,
        options=asdict(state.terms.game),
        stake=state.terms.stake,
        length=state.terms.length,
        bots=state.seats_with(Control.BOT),
        salts=salts,
        deals=tuple(deals),
    )
