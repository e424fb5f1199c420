"""The features of playing a card. They hold only what the seat to move may know."""

import numpy as np

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import SUITS, above, count, highest, suit_of, whole_suit
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.features import UNUSED, row
from game.bots.expert.kernel.position import (
    NO_BID,
    NOBODY,
    PLACES,
    Position,
    around,
    direction,
    out_of_play,
)
from game.bots.expert.kernel.rules import bid_and_tricks, takers
from game.engine.bidding import NIL

Others = tuple[int, int, int]  # the cards that the seats around may hold

FIRST_TRICK, ANY_TRICKS, NO_TRICKS, BID_MADE, BID_LOST, ONE_MORE_TRICK = range(6)
LEADS, FOLLOWS, LEAVES_SUIT = range(3)
NIL_HOLDS_TRICK, NIL_HAS_PLAYED, NIL_MAY_FOLLOW, NIL_IS_VOID = range(4)
STANCE_SLOTS = 8  # A card's first rows come from its stance's copy of the tables.


@compiled
def describe_cards(position: Position, choice: Choice) -> None:
    seat, place = position.to_move, _place_in_trick(position)
    hand = position.hands[seat]
    unseen = position.unplayed & ~hand & ~out_of_play(position)  # in other hands, shown or not
    stance, watched = stance_of(position)
    shown = position.hands[watched] if position.open_hand != NOBODY else 0
    following, across, before = around(position, seat)
    others = (
        shown if shown and following == watched else position.may_hold[following] & unseen & ~shown,
        shown if shown and across == watched else position.may_hold[across] & unseen & ~shown,
        shown if shown and before == watched else position.may_hold[before] & unseen & ~shown,
    )
    winners = _describe_position(position, unseen, others, choice)
    side = direction(position, seat, watched) - 1
    if shown:
        choice.position_rows[9] = _shown_trumps(position, side, shown)
    _describe_side_suits(position, unseen, others, side, shown, choice)
    leaders = position.leads[following], position.leads[across], position.leads[before]
    discards = position.discards[following], position.discards[across], position.discards[before]

    trumps, taking = whole_suit(position.trump), takers(position)
    for index in range(choice.length):
        card = choice.moves[index]
        suit = whole_suit(suit_of(card))
        led = whole_suit(position.led) if place else suit
        higher, lower = above(card), suit & (1 << card) - 1
        is_trump, takes = trumps >> card & 1, taking >> card & 1
        role = 2 * (LEADS if not place else FOLLOWS if suit == led else LEAVES_SUIT) + is_trump
        moment = 4 * place + 2 * takes + is_trump
        ruffers = _holders(others, higher if is_trump else trumps) & ~_holders(others, led)

        live = (hand | unseen) & suit
        pattern = _own_of_top(6, hand, live)

        rows = choice.move_rows[index]
        rows[0] = row(features.LENGTHS, role, count(hand & suit) - 1, count(unseen & suit))
        rows[1] = row(features.TOPS, role, pattern >> 1, 0)
        rows[2] = row(features.FOLLOWERS, place, is_trump, _holders(others, suit))
        rows[3] = row(features.RUFFERS, moment, ruffers, 0)
        rows[4] = row(features.OVERTAKERS, moment, _holders(others, higher), 0)
        rows[5] = row(features.HIGHER_UNSEEN, moment, count(unseen & higher), 0)
        rows[6] = row(features.LOWER_UNSEEN, role, takes, count(unseen & lower))
        rows[7] = row(
            features.PLACE_IN_HAND, 2 * role + takes, count(hand & higher), count(hand & lower)
        )
        for slot in range(STANCE_SLOTS):
            rows[slot] += np.uint64(stance * features.STANCE_ROWS)

        have_led = 2 * _holders(leaders, suit) + (position.leads[seat] & suit != 0)
        rows[10] = row(features.LEADERS, 2 * role + takes, have_led, _holders(discards, suit))
        if shown:
            tops = _holders_of_top(4, hand, shown, live)
            rows[11] = row(features.SHOWN_PATTERN, 6 * side + role, tops, count(live & higher))
        elif stance in (features.OWN_NIL, features.ENOUGH):
            rows[11] = UNUSED
        else:
            # A leading 1 tells how many cards there are.
            marked = (pattern | 64) >> max(0, 6 - count(live))
            rows[11] = row(features.PATTERN, role, marked, count(live & higher))

        if stance == features.USUAL:
            rows[8] = rows[9] = UNUSED
        elif position.open_hand != NOBODY:
            tops = _own_of_top(3, shown, (hand | unseen) & suit)
            answer = 2 * min(2, count(shown & higher)) + (shown & lower != 0)
            hidden = count(unseen & ~shown & higher)
            rows[8] = row(features.SHOWN_SUIT, 6 * side + role, count(shown & suit), tops)
            rows[9] = row(features.SHOWN_ANSWER, 16 * side + moment, answer, hidden)
        elif stance == features.UNDER_LIMIT:
            surplus = max(0, winners + position.tricks_won[seat] - position.bids[seat] + 4)
            rows[8] = row(features.WINNERS, 2 * role + takes, position.overtrick_limit - 1, surplus)
            rows[9] = row(features.WINNERS_AND_CARD, role, count(unseen & higher), surplus)
        elif watched == seat:
            rows[8] = _escapes(role, hand & suit, unseen & suit)
            rows[9] = row(features.DUCK, moment, count(unseen & lower), count(unseen & higher))
        else:
            nils = position.may_hold[watched] & unseen
            state = _state_of_nil(position, watched, nils & led)
            rows[8] = row(features.NIL_IN_TRICK, 16 * side + moment, state, count(nils & lower))
            rows[9] = row(
                features.NIL_IN_SUIT, 6 * side + role, count(nils & higher), count(hand & higher)
            )


@compiled
def _place_in_trick(position: Position) -> int:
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


@compiled
def _shown_trumps(position: Position, side: int, shown: int) -> int:
    short_suits = 0
    for suit in range(SUITS):
        short_suits += suit != position.trump and count(shown & whole_suit(suit)) < 2
    return row(features.SHOWN_TRUMPS, side, count(shown & whole_suit(position.trump)), short_suits)


@compiled
def _describe_position(position: Position, unseen: int, others: Others, choice: Choice) -> int:
    """Returns a rough count of the hand's winners."""
    seat = position.to_move
    hand = position.hands[seat]
    trumps = whole_suit(position.trump)
    holder = trumps_in_trick = masters = 0
    if position.cards_down:
        holder = direction(position, seat, position.holder)
        trumps_in_trick = (trumps >> position.best_card & 1) + (position.led == position.trump)
    for suit in range(SUITS):
        masters += count((hand & whole_suit(suit)) >> highest(unseen & whole_suit(suit)) + 1)
    top_trumps = _own_of_top(4, hand, (hand | unseen) & trumps)

    rows = choice.position_rows
    following, across, before = around(position, seat)
    rows[0] = _goal(position, seat, 0)
    rows[1] = _goal(position, following, 1)
    rows[2] = _goal(position, across, 2) if position.seats == PLACES else UNUSED
    rows[3] = _goal(position, before, 3)
    rows[4] = row(features.TRICK, _place_in_trick(position), holder, trumps_in_trick)
    rows[5] = row(features.STAGE, position.tricks_left, masters, position.trumps_broken)
    rows[6] = row(features.TRUMP_LENGTHS, count(hand & trumps), count(unseen & trumps), 0)
    rows[7] = row(features.TRUMP_TOPS, top_trumps, _holders(others, trumps), 0)
    rows[8] = row(features.RULES, position.overtrick_limit, position.keep_trumps, 0)
    rows[9] = UNUSED

    winners = masters + count(hand & trumps & (1 << highest(unseen & trumps) + 1) - 1) * 2 // 3
    bid, won = bid_and_tricks(position, seat)
    surplus = max(0, winners + won - bid + 4) if bid > won else 8
    rows[10] = row(features.OUTLOOK, surplus, count(hand & trumps), position.tricks_left // 2)
    rows[11] = row(
        features.TRUMPS_PLAYED,
        count(position.played[following] & trumps),
        count(position.played[across] & trumps),
        count(position.played[before] & trumps),
    )
    rows[12] = UNUSED
    if position.cards_down:
        rows[12] = row(
            features.TRICK_SO_FAR,
            4 * _place_in_trick(position) + holder,
            _holders(others, above(position.best_card)),
            _holders(others, whole_suit(position.led)),
        )
    return winners


@compiled
def _describe_side_suits(
    position: Position, unseen: int, others: Others, side: int, shown: int, choice: Choice
) -> None:
    hand = position.hands[position.to_move]
    for number in range(SUITS - 1):
        suit = whole_suit((position.trump + 1 + number) & SUITS - 1)
        live, own = (hand | unseen) & suit, count(hand & suit)
        if shown:
            tops = 9 * side + _holders_of_top(2, hand, shown, live)
            lengths = 4 * min(own, 3) + min(count(shown & suit), 3)
            described = row(features.SHOWN_SIDE_SUIT, tops, lengths, count(unseen & ~shown & suit))
        else:
            tops = 8 * _own_of_top(3, hand, live) + _holders(others, suit)
            described = row(features.SIDE_SUIT, tops, own, count(unseen & suit))
        choice.position_rows[13 + number] = described


@compiled
def _goal(position: Position, seat: int, side: int) -> int:
    """What a seat still plays for, and how many tricks it can afford to lose, or to take."""
    bid, won = bid_and_tricks(position, seat)
    needed, left, to_spare = bid - won, position.tricks_left, 0
    if bid == NO_BID:
        goal, to_spare = (ANY_TRICKS, 0) if won else (FIRST_TRICK, left - 1)
    elif bid == NIL:
        goal = BID_LOST if won else NO_TRICKS
    elif needed > left or 0 < position.overtrick_limit <= -needed:
        goal = BID_LOST
    elif needed > 0:
        goal, to_spare = ONE_MORE_TRICK + needed - 1, left - needed
    elif position.overtrick_limit:
        return row(features.ROOM, side, position.overtrick_limit + needed - 1, left // 2)
    else:
        goal = BID_MADE
    return row(features.GOAL, side, goal, (to_spare + 1) // 2)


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


@compiled
def _holders_of_top(how_many: int, hand: int, shown: int, cards: int) -> int:
    """A digit in base three for each of the highest cards: hidden, in the hand, or shown."""
    holders = 0
    for _ in range(how_many):
        top = cards & 1 << highest(cards | 1)
        holders = 3 * holders + (hand & top != 0) + 2 * (shown & top != 0)
        cards ^= top
    return holders
