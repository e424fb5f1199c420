"""What is kept of a match once it has ended."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from game.engine import shuffle
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.match import SheetRow
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.seats import BySeat, Seat
from game.engine.standings import Standings, standings


class Result(Struct, frozen=True, kw_only=True):
    """Stored as JSON and never worked out again, so that a change of the rules changes no past."""

    format: Literal[1] = 1
    record: Record
    sources: tuple[tuple[str, ...], ...]  # who picked each move of each deal
    sheet: tuple[SheetRow, ...]
    running_totals: tuple[BySeat[int], ...]
    standings: Standings

    def sources_of(self, seat: Seat) -> list[str]:
        """Who picked each of the seat's moves."""
        return [
            source
            for deal, of_deal in zip(self.record.deals, self.sources, strict=True)
            for (mover, _), source in zip(deal.moves, of_deal, strict=True)
            if mover == seat
        ]

    def is_own_work(self, seat: Seat) -> bool:
        """The seat's member played it to the end, and no bot made a move in their place."""
        left, sources = seat in self.standings.forfeits, self.sources_of(seat)
        return not left and Source.MEMBER in sources and Source.BOT not in sources


def result_of(state: LiveMatch, log: Sequence[tuple[int, Seat, str, str]]) -> Result:
    """`log` has every move in order: a deal's index, a seat, the move's spelling and its source."""
    match, game, salts = state.match, state.terms.game, state.used_salts
    assert match is not None
    assert match.finished, "a record shows every hand and secret"
    first_dealer = shuffle.first_dealer(state.secrets[0], salts)
    logs = [[move for move in log if move[0] == index] for index in range(state.terms.length)]

    def deal_record(index: int, secret: str) -> DealRecord:
        hands, kitty = shuffle.shuffled(game, secret, salts)
        return DealRecord(
            dealer=game.after(first_dealer, index),
            commitment=shuffle.commitment(secret),
            secret=secret,
            hands=hands,
            kitty=kitty or None,
            moves=tuple((seat, text) for _, seat, text, _ in logs[index]),
        )

    record = Record(
        format=FORMAT,
        variant=game.variant,
        options=game.options,
        stake=state.terms.stake,
        length=state.terms.length,
        bots=state.began_as_bots,
        salts=salts,
        deals=tuple(deal_record(index, secret) for index, secret in enumerate(state.secrets)),
    )
    return Result(
        record=record,
        sources=tuple(tuple(source for *_, source in moves) for moves in logs),
        sheet=match.sheet,
        running_totals=match.running_totals,
        standings=standings(match),
    )
