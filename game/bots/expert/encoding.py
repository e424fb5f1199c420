"""Between the engine's values and the kernel's numbers."""

from collections.abc import Iterable

import numpy as np

from game.bots.expert.kernel.bits import ALL_CARDS, SUIT_WIDTH
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.position import (
    FACE_DOWN,
    NO_BID,
    NOBODY,
    PASS,
    PLACES,
    POSITION,
    UNSEEN_CARD,
    Integers,
    Position,
)
from game.bots.expert.kernel.worlds import UNKNOWN, Unknown
from game.engine.bidding import Auction
from game.engine.cards import DECK, RANKS, Card, Suit, suit_of
from game.engine.games import Game
from game.engine.moves import Bury, Call, Move, NameTrump, Play
from game.engine.play import KEEP_TRUMPS, STRICT_PLAY
from game.engine.scoring import NO_TRICK, Tally
from game.engine.seats import Seat
from game.engine.views import DealView

SHARES = (0.6, 0.25, 0.15)  # of the styles, among the other seats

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
        case Play(card) | Bury(card):
            return CARD_NUMBERS[card]
    raise ValueError(f"bots do not {move}")


def opening(game: Game, first_seat: Seat) -> Position:
    """The position before the first call, with every hand empty."""
    position: Position = blank(POSITION)
    bidding = game.bidding
    position.seats = game.seats
    position.hand_size = position.tricks_left = game.hand_size
    position.sealed, position.lowest_bid = bidding.sealed, bidding.lowest
    if isinstance(bidding, Auction):
        position.auction, position.forced_contract = True, bidding.forced
        position.no_trick_costs_contract = _points_for_no_trick(game) != NO_TRICK
    position.strict = game.play.following == STRICT_PLAY
    position.keep_trumps = KEEP_TRUMPS in game.play.leading
    position.partners = game.partners
    position.opens_hand = game.laid_open(first_seat) is not None
    position.to_bury, position.blind = game.kitty_size, game.blind
    position.overtrick_limit = game.overtrick_limit

    position.first_seat = position.to_move = position.declarer = first_seat
    position.trump = SUIT_NUMBERS[game.fixed_trump] if game.fixed_trump else 0
    position.open_hand = NOBODY
    position.bids[:] = NO_BID
    position.may_hold[: game.seats] = position.likely[: game.seats] = position.unplayed = ALL_CARDS
    position.all_want_tricks = not game.overtrick_limit
    return position


def _points_for_no_trick(game: Game) -> int:
    """Against a contract for all of them."""
    tricks = (game.hand_size, *(0 for _ in range(1, game.seats)))
    return game.points(1, Tally(tuple(each or None for each in tricks), tricks, declarer=0))


def story(view: DealView) -> tuple[Position, Integers]:
    """The opening, with the cards that a seat now knows to have been dealt, and the moves since."""
    assert view.seat is not None, "a spectator does not play"
    game = view.game
    start = opening(game, game.after(view.dealer))
    start.hands[FACE_DOWN] = kitty = card_set(view.kitty)
    for seat in (view.seat, *view.seen_hands):
        played = (card for by, card in view.plays if by == seat)
        start.hands[seat] = card_set((*view.hand_of(seat), *played, *view.buried)) & ~kitty

    moves: list[Move] = [Call(bid) for _, bid in view.calls]
    if view.sealed:
        # The kernel takes sealed bids in turn. Their order means nothing, so ours comes first.
        start.to_move = view.seat
        in_turn = (game.after(view.seat, steps) for steps in game.every_seat)
        moves = [Call(view.bids[seat]) for seat in in_turn if view.calls]
    if view.trump and not game.fixed_trump:
        moves.append(NameTrump(view.trump))
    unseen = [UNSEEN_CARD] * (game.kitty_size - view.to_bury - len(view.buried))
    cards = (*view.buried, *(card for _, card in view.plays))
    numbers = [*map(move_number, moves), *unseen, *(CARD_NUMBERS[card] for card in cards)]
    return start, np.array(numbers, np.int64)


def unknown_to(view: DealView, position: Position) -> Unknown:
    """`position` is where the view's story has led."""
    unknown: Unknown = blank(UNKNOWN)
    unknown.cards = cards = int(position.unplayed & ~position.buried & ~position.hands.sum())
    room = [
        0 if seat == view.seat or seat in view.seen_hands else size
        for seat, size in enumerate(view.hand_sizes)
    ]
    may_hold = list(position.may_hold[: view.game.seats])
    if view.game.kitty_size:
        room.append(cards.bit_count() - sum(room))
        may_hold.append(ALL_CARDS)
        unknown.kitty_size = 0 if view.kitty_left else room[FACE_DOWN]
    holders = [place for place in range(PLACES) if room[place]]
    unknown.holders[: len(holders)], unknown.holder_count = holders, len(holders)
    unknown.room[:], unknown.shares[:] = room, SHARES
    unknown.may_hold[:] = [cards & may_hold[place] if room[place] else 0 for place in range(PLACES)]
    return unknown
