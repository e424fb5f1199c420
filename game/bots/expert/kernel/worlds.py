"""Imagining the hidden hands. A world is one way in which they could lie."""

from game.bots.expert.kernel.bits import RANKS, SUIT_WIDTH, count, lowest, suit_of
from game.bots.expert.kernel.compiler import compiled, entry_point
from game.bots.expert.kernel.position import NO_BID, PLAYING, SEATS, Floats, Integers, Position
from game.engine.bidding import LOWEST_SEALED_BID, NIL

KING = 11


@entry_point
def deal_worlds(position: Position, luck: Floats, worlds: Integers, weights: Floats) -> None:
    """Deals the cards that the seat to move cannot see, to seats that may hold them.

    `luck` has a number from [0, 1) for each such card of each world. Dealing around the voids and
    towards the bids favours some worlds, and the weights make up for that.
    """
    seat = position.to_move
    hidden = position.unplayed & ~position.hands[seat]
    one_place, two_places, three_places = _by_places(position, hidden)
    for world in range(len(worlds)):
        hands = worlds[world]
        for other in range(SEATS):
            hands[other] = position.may_hold[other] & one_place
        hands[seat] = position.hands[seat]

        weights[world] = 1.0
        undealt = two_places | three_places
        while undealt:
            card = lowest(undealt & two_places if undealt & two_places else undealt)
            draw = luck[world, count(undealt) - 1]
            weights[world] *= _deal_card(position, hands, card, undealt, draw)
            undealt &= ~(1 << card)


@compiled
def _by_places(position: Position, hidden: int) -> tuple[int, int, int]:
    """The hidden cards that one, two and three of the other seats may hold."""
    first = position.may_hold[(position.to_move + 1) % SEATS] & hidden
    second = position.may_hold[(position.to_move + 2) % SEATS] & hidden
    third = position.may_hold[(position.to_move + 3) % SEATS] & hidden
    several, every = first & second | first & third | second & third, first & second & third
    return hidden & ~several, several & ~every, every


@compiled
def _deal_card(position: Position, hands: Integers, card: int, undealt: int, draw: float) -> float:
    """Puts the card in a free place that it may take. Returns 1 over the chance of that place."""
    total = 0.0
    for seat in range(SEATS):
        room = _room_for(position, hands, seat, card)
        if room and room == count(undealt & position.may_hold[seat]):
            hands[seat] |= 1 << card  # Nothing else could fill this hand.
            return room
        total += room * _pull(position, seat, card)
    left, taker = draw * total, 0
    for seat in range(SEATS):
        room = _room_for(position, hands, seat, card)
        if room and left >= 0:
            taker = seat
            left -= room * _pull(position, seat, card)
    hands[taker] |= 1 << card
    return total / _pull(position, taker, card)


@compiled
def _pull(position: Position, seat: int, card: int) -> float:
    """Trumps and honours go more often to high bidders, so that fewer worlds are far-fetched."""
    bid = position.bids[seat]
    if position.phase != PLAYING or bid == NO_BID:
        return 1.0
    is_trump, is_honour = suit_of(card) == position.trump, card % SUIT_WIDTH >= KING
    if bid == NIL:
        return (0.6 if is_trump else 1.0) * (0.3 if is_honour else 1.0)
    if bid == LOWEST_SEALED_BID:
        return 1.0
    for_trumps = 2.5 if position.auction else 1.7
    return (for_trumps if is_trump else 1.0) * (1.5 if is_honour else 1.0)


@compiled
def _room_for(position: Position, hands: Integers, seat: int, card: int) -> int:
    allowed: int = position.may_hold[seat] >> card & 1
    return allowed * (RANKS - count(position.played[seat] | hands[seat]))
