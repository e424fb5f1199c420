"""The features of playing a card. They hold only what the seat to move may know."""

import numpy as np

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import SUITS, above, count, highest, suit_of, whole_suit
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.features import SLOTS, row
from game.bots.expert.kernel.position import NO_BID, SEATS, Position
from game.bots.expert.kernel.rules import takers
from game.engine.bidding import NIL

Others = tuple[int, int, int]  # the cards that the next three seats may hold

FIRST_TRICK, ANY_TRICKS, NO_TRICKS, BID_MADE, BID_LOST, ONE_MORE_TRICK = range(6)
LEADS, FOLLOWS, LEAVES_SUIT = range(3)


@compiled
def describe_cards(position: Position, choice: Choice) -> None:
    seat, cards_down = position.to_move, position.cards_down
    hand = position.hands[seat]
    unseen = position.unplayed & ~hand
    others = (
        position.may_hold[(seat + 1) % SEATS] & unseen,
        position.may_hold[(seat + 2) % SEATS] & unseen,
        position.may_hold[(seat + 3) % SEATS] & unseen,
    )
    _describe_position(position, others, choice)

    trumps, taking = whole_suit(position.trump), takers(position)
    stance = np.uint64(_stance(position) * features.STANCE_ROWS)
    for index in range(choice.length):
        card = choice.moves[index]
        suit = whole_suit(suit_of(card))
        led = whole_suit(position.led) if cards_down else suit
        higher, lower = above(card), suit & (1 << card) - 1
        is_trump, takes = trumps >> card & 1, taking >> card & 1
        role = 2 * (LEADS if not cards_down else FOLLOWS if suit == led else LEAVES_SUIT) + is_trump
        moment = 4 * cards_down + 2 * takes + is_trump
        ruffers = _holders(others, higher if is_trump else trumps) & ~_holders(others, led)

        rows = choice.move_rows[index]
        rows[0] = row(features.LENGTHS, role, count(hand & suit) - 1, count(unseen & suit))
        rows[1] = row(features.TOPS, role, _own_of_top(5, hand, position.unplayed & suit), 0)
        rows[2] = row(features.FOLLOWERS, cards_down, is_trump, _holders(others, suit))
        rows[3] = row(features.RUFFERS, moment, ruffers, 0)
        rows[4] = row(features.OVERTAKERS, moment, _holders(others, higher), 0)
        rows[5] = row(features.HIGHER_UNSEEN, moment, count(unseen & higher), 0)
        rows[6] = row(features.LOWER_UNSEEN, role, takes, count(unseen & lower))
        rows[7] = row(
            features.PLACE_IN_HAND, 2 * role + takes, count(hand & higher), count(hand & lower)
        )
        for slot in range(SLOTS):
            rows[slot] += stance


@compiled
def _stance(position: Position) -> int:
    seat = position.to_move
    if _is_on_nil(position, seat):
        return features.OWN_NIL
    if _is_on_nil(position, (seat + 2) % SEATS):
        return features.PARTNERS_NIL if position.partners else features.RIVALS_NIL
    if _is_on_nil(position, (seat + 1) % SEATS) or _is_on_nil(position, (seat + 3) % SEATS):
        return features.RIVALS_NIL
    return features.USUAL


@compiled
def _is_on_nil(position: Position, seat: int) -> bool:
    return bool(position.bids[seat] == NIL and not position.tricks_won[seat])


@compiled
def _describe_position(position: Position, others: Others, choice: Choice) -> None:
    seat = position.to_move
    hand = position.hands[seat]
    unseen = position.unplayed & ~hand
    trumps = whole_suit(position.trump)
    holder = trumps_in_trick = masters = 0
    if position.cards_down:
        holder = (position.holder - seat) % SEATS
        trumps_in_trick = (trumps >> position.best_card & 1) + (position.led == position.trump)
    for suit in range(SUITS):
        masters += count((hand & whole_suit(suit)) >> highest(unseen & whole_suit(suit)) + 1)
    top_trumps = _own_of_top(4, hand, position.unplayed & trumps)

    rows = choice.position_rows
    for steps in range(SEATS):
        goal, to_spare = _goal(position, (seat + steps) % SEATS)
        rows[steps] = row(features.GOAL, steps, goal, (to_spare + 1) // 2)
    rows[4] = row(features.TRICK, position.cards_down, holder, trumps_in_trick)
    rows[5] = row(features.STAGE, position.tricks_left, masters, position.trumps_broken)
    rows[6] = row(features.TRUMP_LENGTHS, count(hand & trumps), count(unseen & trumps), 0)
    rows[7] = row(features.TRUMP_TOPS, top_trumps, _holders(others, trumps), 0)


@compiled
def _goal(position: Position, seat: int) -> tuple[int, int]:
    """What a seat still plays for, and how many tricks it can afford to lose."""
    bid, won, left = position.bids[seat], position.tricks_won[seat], position.tricks_left
    if bid == NO_BID:
        return (ANY_TRICKS, 0) if won else (FIRST_TRICK, left - 1)
    if bid == NIL:
        return BID_LOST if won else NO_TRICKS, 0
    needed = bid - won
    if needed <= 0:
        return BID_MADE, 0
    return (BID_LOST, 0) if needed > left else (ONE_MORE_TRICK + needed - 1, left - needed)


@compiled
def _holders(others: Others, cards: int) -> int:
    """A bit for each other seat that may hold one of the cards."""
    return (others[0] & cards != 0) + 2 * (others[1] & cards != 0) + 4 * (others[2] & cards != 0)


@compiled
def _own_of_top(how_many: int, hand: int, cards: int) -> int:
    """A bit for each of the highest cards: whether it is in the hand."""
    own = 0
    for _ in range(how_many):
        top = cards & 1 << highest(cards | 1)
        own = 2 * own + (hand & top != 0)
        cards ^= top
    return own
