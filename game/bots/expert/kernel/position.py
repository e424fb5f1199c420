"""A deal as a flat record, cheap to copy and changed in place."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.compiler import layout

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

SEATS = 4
BySeat = Annotated[Integers, np.int64, SEATS]

BIDDING, NAMING_TRUMP, PLAYING, DONE = range(4)
# A move is a number: by phase, a bid or a pass, a suit, or a card.
PASS = 14
NO_BID = -1
# How a seat is taken to play: as the expert does, or by an ordinary player's rules of thumb.
EXPERT, ORDINARY = range(2)


class Position:
    # The options
    auction: int
    strict: int
    keep_trumps: int
    partners: int

    styles: BySeat

    phase: int
    first_seat: int
    to_move: int

    bids: BySeat  # in an auction, only the highest
    declarer: int  # so far; the first seat until somebody bids
    done_calling: int  # a bit for each seat that has passed, or sealed its bid
    trump: int

    hands: BySeat  # all that is hidden, but for sealed bids
    may_hold: BySeat  # the cards that each seat's play has not ruled out
    played: BySeat
    unplayed: int
    trumps_broken: int
    tricks_won: BySeat
    tricks_left: int

    # The trick under way
    cards_down: int
    led: int
    best_card: int
    holder: int


POSITION = layout(Position)
