"""What the expert makes of a move."""

from typing import NamedTuple

from game.engine.cards import Cards, Suit
from game.engine.moves import Move
from game.engine.seats import BySeat, Seat


class Appraisal(NamedTuple):
    move: Move
    # What the deal is expected to bring: the seat's points less the mean of the others', or with
    # partners, its pair's less the other pair's. Given a match's score, it is mostly the change in
    # the chance to win the match, on about the same scale.
    points: float
    # Of the gap between these points and the best move's, as both were tried in the same worlds.
    standard_error: float


class Shortfall(NamedTuple):
    """How far one way to bury falls behind another, on the scale of an appraisal's points."""

    points: float
    standard_error: float


class Future(NamedTuple):
    """How the deal ended in one of the worlds that the expert imagined."""

    bids: BySeat[int | None]
    declarer: Seat | None
    trump: Suit
    tricks_won: BySeat[int]  # in the whole deal
    cards: Cards  # those that were still to be played, in their order
    seats: tuple[Seat, ...]  # that played them
