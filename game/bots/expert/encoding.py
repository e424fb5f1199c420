"""Between the engine's values and the kernel's numbers."""

from collections.abc import Iterable

import numpy as np

from game.bots.expert.kernel.bits import ALL_CARDS, SUIT_WIDTH
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.position import NO_BID, PASS, POSITION, Integers, Position
from game.engine.cards import DECK, HAND_SIZE, RANKS, Card, Suit, suit_of
from game.engine.games import Game, Ihaleli
from game.engine.moves import Call, Move, NameTrump, Play
from game.engine.play import KEEP_TRUMPS, STRICT_PLAY
from game.engine.seats import SEATS, Seat, after
from game.engine.views import DealView

SUIT_NUMBERS = {suit: number for number, suit in enumerate(Suit)}
CARD_NUMBERS = {
    card: SUIT_NUMBERS[suit_of(card)] * SUIT_WIDTH + RANKS.index(card[0]) for card in DECK
}


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)


def move_number(move: Move) -> int:
    match move:
        case Call(bid):
            return PASS if bid is None else bid
        case NameTrump(suit):
            return SUIT_NUMBERS[suit]
        case Play(card):
            return CARD_NUMBERS[card]
    raise ValueError(f"bots do not {move}")


def opening(game: Game, first_seat: Seat) -> Position:
    """The position before the first call, with every hand empty."""
    position: Position = blank(POSITION)
    position.auction = isinstance(game, Ihaleli)
    position.strict = game.play.following == STRICT_PLAY
    position.keep_trumps = KEEP_TRUMPS in game.play.leading
    position.partners = game.partners
    position.first_seat = position.to_move = position.declarer = first_seat
    position.trump = SUIT_NUMBERS[game.fixed_trump] if game.fixed_trump else 0
    position.bids[:] = NO_BID
    position.may_hold[:] = position.unplayed = ALL_CARDS
    position.tricks_left = HAND_SIZE
    return position


def story(view: DealView) -> tuple[Position, Integers]:
    """The opening as a seat that is to move saw it, and the moves since."""
    assert view.seat is not None, "a spectator does not play"
    start = opening(view.game, after(view.dealer))
    played = (card for seat, card in view.plays if seat == view.seat)
    start.hands[view.seat] = card_set((*view.hand, *played))

    moves: list[Move] = [Call(bid) for _, bid in view.calls]
    if view.sealed:
        # The kernel takes sealed bids in turn. Their order means nothing, so ours comes first.
        start.to_move = view.seat
        moves = [Call(view.bids[after(view.seat, steps)]) for steps in SEATS if view.calls]
    elif view.trump:
        moves.append(NameTrump(view.trump))
    numbers = [*map(move_number, moves), *(CARD_NUMBERS[card] for _, card in view.plays)]
    return start, np.array(numbers, np.int64)
