"""A deal as a flat record, cheap to copy and changed in place."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.compiler import compiled, layout

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# Every list by seat has four places. Where three play, the last holds the cards that lie face down.
PLACES = 4
FACE_DOWN = 3
BySeat = Annotated[Integers, np.int64, PLACES]

BIDDING, NAMING_TRUMP, BURYING, PLAYING, DONE = range(5)
# A move is a number: by phase, a bid or a pass, a suit, or a card.
PASS = 17
UNSEEN_CARD = 15  # what another seat buries; it is one of the bits that no card has
NO_BID = NOBODY = -1
# How a seat is taken to play: as the expert does, with all its habits; by an ordinary player's
# rules of thumb; or as a skilled person, who thinks like the expert but is less regular.
STYLES = 3
EXPERT, ORDINARY, SKILLED = range(STYLES)


class Position:
    # The game and its options
    seats: int
    hand_size: int
    auction: int
    sealed: int
    lowest_bid: int
    forced_contract: int
    strict: int
    keep_trumps: int
    partners: int
    opens_hand: int
    blind: int
    overtrick_limit: int
    no_trick_costs_contract: int

    styles: BySeat
    # By how many points the match's score puts a seat off bidding, or if negative, spurs it on.
    caution: Annotated[Floats, np.float64, PLACES]

    phase: int
    first_seat: int
    to_move: int

    bids: BySeat  # in an auction, only the highest
    declarer: int  # so far; the first seat until somebody bids
    have_bid: int  # a bit for each seat
    done_calling: int  # a bit for each seat that has passed, or made its only bid
    trump: int
    open_hand: int
    to_bury: int

    hands: BySeat
    buried: int
    may_hold: BySeat  # the cards that each seat's play has not ruled out
    likely: BySeat  # of those, what is left if the seat has never spent a card without need
    all_want_tricks: int  # as they do without a nil or a limit
    played: BySeat
    leads: BySeat
    discards: BySeat  # and ruffs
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


@compiled
def after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.seats else 0


@compiled
def around(position: Position, seat: int) -> tuple[int, int, int]:
    """The next seat, the one across, and the one before. Of three, none is across."""
    across = seat ^ 2 if position.seats == PLACES else FACE_DOWN
    return after(position, seat), across, seat - 1 if seat else position.seats - 1


@compiled
def bits_around(position: Position, seats: int) -> int:
    """Bits by seat, turned into bits by direction."""
    following, across, before = around(position, position.to_move)
    return (seats >> following & 1) + 2 * (seats >> across & 1) + 4 * (seats >> before & 1)


@compiled
def direction(position: Position, seat: int, other: int) -> int:
    """0 for the seat itself, and then as in `around`."""
    steps = other - seat if other >= seat else other - seat + position.seats
    return PLACES - 1 if steps == position.seats - 1 else steps


@compiled
def chooser(position: Position) -> int:
    return position.declarer if position.to_move == position.open_hand else position.to_move


@compiled
def out_of_play(position: Position) -> int:
    """The buried cards, if the seat to move knows them."""
    return position.buried if position.to_move == position.declarer else 0
