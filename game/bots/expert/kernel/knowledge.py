"""What the seat to move can tell about the deal, which both kinds of description are made from."""

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import count, highest
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.position import (
    NOBODY,
    ORDINARY,
    PLACES,
    Position,
    around,
    chooser,
    direction,
)
from game.engine.bidding import NIL

Others = tuple[int, int, int]  # the cards that the seats around may hold


@compiled
def place_in_trick(position: Position) -> int:
    """Counted from the end, but for the lead, so that the last of three is like that of four."""
    return position.cards_down + PLACES - position.seats if position.cards_down else 0


@compiled
def stance_of(position: Position) -> tuple[int, int]:
    """And the seat that it is about."""
    seat = position.to_move
    if position.auction:
        if position.open_hand == NOBODY:
            return features.USUAL, seat
        if seat in (position.declarer, position.open_hand):
            return features.BOTH_HANDS, seat ^ 2
        return features.AGAINST_BOTH, position.open_hand

    following, across, before = around(position, seat)
    if _is_on_nil(position, seat):
        return features.OWN_NIL, seat
    if position.partners and _is_on_nil(position, across):
        return features.PARTNERS_NIL, across
    overtricks = position.tricks_won[seat] - position.bids[seat]
    if position.overtrick_limit and position.bids[seat] and overtricks < position.overtrick_limit:
        return features.UNDER_LIMIT if overtricks < 0 else features.ENOUGH, seat
    for rival in (following, across, before):
        if _is_on_nil(position, rival):
            return features.RIVALS_NIL, rival
    return features.USUAL, seat


@compiled
def _is_on_nil(position: Position, seat: int) -> bool:
    return bool(position.bids[seat] == NIL and not position.tricks_won[seat])


@compiled
def others_cards(position: Position, unseen: int, watched: int, shown: int) -> Others:
    """An ordinary player notes only what the rules prove, and the rest what is likely too."""
    is_ordinary = position.styles[chooser(position)] == ORDINARY
    may_hold, hidden = position.may_hold if is_ordinary else position.likely, unseen & ~shown
    following, across, before = around(position, position.to_move)
    return (
        shown if shown and following == watched else may_hold[following] & hidden,
        shown if shown and across == watched else may_hold[across] & hidden,
        shown if shown and before == watched else may_hold[before] & hidden,
    )


@compiled
def declarer_seen(position: Position, others: Others) -> tuple[int, int]:
    """Its direction, and the cards that it may hold. Without an auction it is the seat itself."""
    seat = position.to_move
    side = direction(position, seat, position.declarer) if position.auction else 0
    return side, others[side - 1] if side else position.hands[seat]


@compiled
def holders(others: Others, cards: int) -> int:
    """A bit for each other seat that may hold one of the cards."""
    return (others[0] & cards != 0) + 2 * (others[1] & cards != 0) + 4 * (others[2] & cards != 0)


@compiled
def spread(others: Others, cards: int) -> int:
    """A digit in base four for each other seat: how many of the cards it may hold."""
    following, across, before = others
    return (
        min(count(following & cards), 3)
        + 4 * min(count(across & cards), 3)
        + 16 * min(count(before & cards), 3)
    )


@compiled
def own_of_top(how_many: int, hand: int, cards: int) -> int:
    """A bit for each of the highest cards: whether it is in the hand."""
    own = 0
    for _ in range(how_many):
        top = cards & 1 << highest(cards | 1)
        own = 2 * own + (hand & top != 0)
        cards ^= top
    return own


@compiled
def holders_of_top(how_many: int, hand: int, shown: int, cards: int) -> int:
    """A digit in base three for each of the highest cards: hidden, in the hand, or shown."""
    holders = 0
    for _ in range(how_many):
        top = cards & 1 << highest(cards | 1)
        holders = 3 * holders + (hand & top != 0) + 2 * (shown & top != 0)
        cards ^= top
    return holders
