"""Plays a record through the rules. The referee, the replay and the review all start here."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine.deal import Phase
from game.engine.games import Game
from game.engine.match import MatchState
from game.engine.moves import Bury, Call, parse_move
from game.engine.records.record import DealRecord, Flaw, Record, RecordError
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.seats import Seat


class Foul(Struct, frozen=True):
    deal: int
    move: int
    reason: Reason


class FoulError(Exception):
    def __init__(self, foul: Foul) -> None:
        super().__init__(foul)
        self.foul = foul


def positions(record: Record) -> Iterator[list[MatchState]]:
    """For each deal: the match as the cards were dealt, and after each of its moves.

    Raises FoulError at an illegal move, and RecordError if the deals do not make up a match.
    """
    first = record.deals[0]
    match = MatchState.begin(record.terms, first.dealer, first.hands, first.kitty or ())
    for deal_index, recorded in enumerate(record.deals):
        if deal_index:
            match = _next_deal(match, record)
        stages = [match]
        for move_index, (seat, text) in enumerate(recorded.moves):
            try:
                match = match.apply(seat, parse_move(text))
            except IllegalMoveError as error:
                raise FoulError(Foul(deal_index, move_index, error.reason)) from None
            stages.append(match)
        yield stages


def _next_deal(match: MatchState, record: Record) -> MatchState:
    if match.deal.phase is not Phase.DONE:
        raise RecordError(Flaw.UNFINISHED_DEAL, f"deals[{match.deal_index}]")
    recorded = record.deals[match.deal_index + 1]
    match = match.next_deal(recorded.hands, recorded.kitty or ())
    if recorded.dealer == match.deal.dealer:
        return match
    # A deal with a secret is played as recorded and found unfair; one without has no verdict.
    if recorded.secret is None:
        path = f"deals[{match.deal_index}].dealer"
        raise RecordError(Flaw.WRONG_DEALER, path, found=recorded.dealer, due=match.deal.dealer)
    return replace(match, deal=replace(match.deal, dealer=recorded.dealer))


# Where two lines of play of the same cards first differ.


class Parting(NamedTuple):
    """In each line, the index of the first move that the other did not make."""

    first: int
    second: int


def parting(game: Game, first: DealRecord, second: DealRecord) -> Parting | None:
    """None if the deal went the same way in both."""
    for ours, theirs in zip(_steps(game, first), _steps(game, second), strict=False):
        if ours.keys() != theirs.keys():
            return Parting(
                min(index for move, index in ours.items() if move not in theirs),
                min(index for move, index in theirs.items() if move not in ours),
            )
    return None


def _steps(game: Game, deal: DealRecord) -> Iterator[dict[tuple[Seat, str], int]]:
    """Moves with their indexes. Sealed bids and buried cards are one step, in whatever order."""
    unordered = (Bury, Call) if game.bidding.sealed else (Bury,)

    def step(index: int) -> object:
        move = parse_move(deal.moves[index][1])
        return type(move) if isinstance(move, unordered) else index

    for _, indexes in groupby(range(len(deal.moves)), step):
        yield {deal.moves[index]: index for index in indexes}
