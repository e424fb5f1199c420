"""The features of playing a card. They hold only what the seat to move may know."""

import numpy as np

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import above, count, suit_of, whole_suit
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.describe_position import describe_position
from game.bots.expert.kernel.features import UNUSED, row
from game.bots.expert.kernel.knowledge import (
    declarer_seen,
    holders,
    holders_of_top,
    others_cards,
    own_of_top,
    place_in_trick,
    spread,
    stance_of,
)
from game.bots.expert.kernel.position import (
    NOBODY,
    PLACES,
    Position,
    around,
    bits_around,
    direction,
    out_of_play,
)
from game.bots.expert.kernel.rules import takers

LEADS, FOLLOWS, LEAVES_SUIT = range(3)
NIL_HOLDS_TRICK, NIL_HAS_PLAYED, NIL_MAY_FOLLOW, NIL_IS_VOID = range(4)
STANCE_SLOTS = 8  # A card's first rows come from its stance's copy of the tables.


@compiled
def describe_cards(position: Position, choice: Choice) -> None:
    seat, place = position.to_move, place_in_trick(position)
    hand = position.hands[seat]
    unseen = position.unplayed & ~hand & ~out_of_play(position)  # in other hands, shown or not
    stance, watched = stance_of(position)
    shown = position.hands[watched] if position.open_hand != NOBODY else 0
    others = others_cards(position, unseen, watched, shown)
    side = direction(position, seat, watched) - 1
    winners = describe_position(position, unseen, others, side, shown, choice)
    following, across, before = around(position, seat)
    leaders = position.leads[following], position.leads[across], position.leads[before]
    discards = position.discards[following], position.discards[across], position.discards[before]

    trumps, taking = whole_suit(position.trump), takers(position)
    (declarer, declarers), in_need = declarer_seen(position, others), _in_need(position)
    for index in range(choice.length):
        card = choice.moves[index]
        suit = whole_suit(suit_of(card))
        led = whole_suit(position.led) if place else suit
        higher, lower = above(card), suit & (1 << card) - 1
        is_trump, takes = trumps >> card & 1, taking >> card & 1
        role = 2 * (LEADS if not place else FOLLOWS if suit == led else LEAVES_SUIT) + is_trump
        kind, rivals = 2 * role + takes, count(unseen & higher)
        moment = 4 * place + 2 * takes + is_trump
        ruffers = holders(others, higher if is_trump else trumps) & ~holders(others, led)

        live = (hand | unseen) & suit
        pattern = own_of_top(6, hand, live)

        rows = choice.move_rows[index]
        rows[0] = row(features.LENGTHS, role, count(hand & suit) - 1, count(unseen & suit))
        rows[1] = row(features.TOPS, role, pattern >> 1, 0)
        rows[2] = row(features.FOLLOWERS, place, is_trump, holders(others, suit))
        rows[3] = row(features.RUFFERS, moment, ruffers, 0)
        rows[4] = row(features.OVERTAKERS, moment, holders(others, higher), 0)
        rows[5] = row(features.HIGHER_UNSEEN, moment, rivals, 0)
        rows[6] = row(features.LOWER_UNSEEN, role, takes, count(unseen & lower))
        rows[7] = row(features.PLACE_IN_HAND, kind, count(hand & higher), count(hand & lower))
        for slot in range(STANCE_SLOTS):
            rows[slot] += np.uint64(stance * features.STANCE_ROWS)

        have_led = 2 * holders(leaders, suit) + (position.leads[seat] & suit != 0)
        rows[10] = row(features.LEADERS, kind, have_led, holders(discards, suit))
        if shown:
            tops = holders_of_top(4, hand, shown, live)
            rows[11] = row(features.SHOWN_PATTERN, 6 * side + role, tops, count(live & higher))
        elif stance in (features.OWN_NIL, features.ENOUGH):
            rows[11] = UNUSED
        else:
            # A leading 1 tells how many cards there are.
            marked = (pattern | 64) >> max(0, 6 - count(live))
            rows[11] = row(features.PATTERN, role, marked, count(live & higher))
        rows[12] = row(features.SPREAD, kind, spread(others, suit), int(not rivals))

        if stance == features.USUAL:
            rows[8] = UNUSED
            if position.auction:
                answer = _answer(declarers, led, higher, trumps)
                rows[8] = row(features.DECLARER_AND_CARD, 12 * declarer + kind, answer, rivals)
            rows[9] = row(features.IN_NEED, kind, in_need, rivals)
        elif position.open_hand != NOBODY:
            tops = own_of_top(3, shown, (hand | unseen) & suit)
            answer = 2 * min(2, count(shown & higher)) + (shown & lower != 0)
            hidden = count(unseen & ~shown & higher)
            rows[8] = row(features.SHOWN_SUIT, 6 * side + role, count(shown & suit), tops)
            rows[9] = row(features.SHOWN_ANSWER, 16 * side + moment, answer, hidden)
        elif stance == features.UNDER_LIMIT:
            surplus = max(0, winners + position.tricks_won[seat] - position.bids[seat] + 4)
            rows[8] = row(features.WINNERS, kind, position.overtrick_limit - 1, surplus)
            rows[9] = row(features.WINNERS_AND_CARD, role, rivals, surplus)
        elif watched == seat:
            rows[8] = _escapes(role, hand & suit, unseen & suit)
            rows[9] = row(features.DUCK, moment, count(unseen & lower), rivals)
        else:
            nils = position.may_hold[watched] & unseen
            state = _state_of_nil(position, watched, nils & led)
            rows[8] = row(features.NIL_IN_TRICK, 16 * side + moment, state, count(nils & lower))
            rows[9] = row(
                features.NIL_IN_SUIT, 6 * side + role, count(nils & higher), count(hand & higher)
            )


@compiled
def _in_need(position: Position) -> int:
    """Of a first trick, or of more for a bid. The seat itself has the lowest bit."""
    seats = 0
    for seat in range(position.seats):
        seats |= (position.tricks_won[seat] < max(position.bids[seat], 1)) << seat
    return 2 * bits_around(position, seats) + (seats >> position.to_move & 1)


@compiled
def _answer(cards: int, led: int, higher: int, trumps: int) -> int:
    """Whether a seat may follow low, follow higher, only discard, or ruff."""
    return int(cards & higher != 0) if cards & led else 2 + (cards & trumps != 0)


@compiled
def _state_of_nil(position: Position, seat: int, may_follow_with: int) -> int:
    if position.cards_down and position.holder == seat:
        return NIL_HOLDS_TRICK
    if direction(position, position.to_move, seat) + position.cards_down >= PLACES:
        return NIL_HAS_PLAYED
    return NIL_MAY_FOLLOW if may_follow_with else NIL_IS_VOID


@compiled
def _escapes(role: int, held: int, unseen: int) -> int:
    """How many cards of a suit could be led under our lowest, and under the next."""
    rest = held & held - 1
    under_second = count(unseen & (rest & -rest) - 1) if rest else 0
    return row(features.ESCAPES, role, count(unseen & (held & -held) - 1), under_second)
