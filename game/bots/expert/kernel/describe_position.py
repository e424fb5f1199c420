"""The features that all of a seat's cards share. They hold only what the seat to move may know."""

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import SUITS, above, count, highest, whole_suit
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.features import UNUSED, row
from game.bots.expert.kernel.knowledge import (
    Others,
    declarer_seen,
    holders,
    holders_of_top,
    own_of_top,
    place_in_trick,
    spread,
)
from game.bots.expert.kernel.position import (
    NO_BID,
    PLACES,
    Position,
    around,
    bits_around,
    direction,
)
from game.bots.expert.kernel.rules import bid_and_tricks
from game.engine.bidding import NIL

FIRST_TRICK, ANY_TRICKS, NO_TRICKS, BID_MADE, BID_LOST, ONE_MORE_TRICK = range(6)


@compiled
def describe_position(
    position: Position, unseen: int, others: Others, side: int, shown: int, choice: Choice
) -> int:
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
    top_trumps = own_of_top(4, hand, (hand | unseen) & trumps)

    rows = choice.position_rows
    following, across, before = around(position, seat)
    rows[0] = _goal(position, seat, 0)
    rows[1] = _goal(position, following, 1)
    rows[2] = _goal(position, across, 2) if position.seats == PLACES else UNUSED
    rows[3] = _goal(position, before, 3)
    rows[4] = row(features.TRICK, place_in_trick(position), holder, trumps_in_trick)
    rows[5] = row(features.STAGE, position.tricks_left, masters, position.trumps_broken)
    rows[6] = row(features.TRUMP_LENGTHS, count(hand & trumps), count(unseen & trumps), 0)
    rows[7] = row(features.TRUMP_TOPS, top_trumps, holders(others, trumps), 0)
    rows[8] = row(features.RULES, position.overtrick_limit, position.keep_trumps, 0)
    rows[9] = _shown_trumps(position, side, shown) if shown else _declarers_trumps(position, others)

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
            4 * place_in_trick(position) + holder,
            holders(others, above(position.best_card)),
            holders(others, whole_suit(position.led)),
        )
    _describe_side_suits(position, unseen, others, side, shown, choice)
    declarer, _ = declarer_seen(position, others)
    rows[16] = row(features.TRUMP_SPREAD, declarer, spread(others, trumps), 0)
    rows[17] = UNUSED
    if position.auction:
        have_bid = bits_around(position, position.have_bid)
        rows[17] = row(features.BIDDERS, declarer, have_bid, position.tricks_left // 4)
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
            tops = 9 * side + holders_of_top(2, hand, shown, live)
            lengths = 4 * min(own, 3) + min(count(shown & suit), 3)
            described = row(features.SHOWN_SIDE_SUIT, tops, lengths, count(unseen & ~shown & suit))
        else:
            tops = 8 * own_of_top(3, hand, live) + holders(others, suit)
            described = row(features.SIDE_SUIT, tops, own, count(unseen & suit))
        choice.position_rows[13 + number] = described


@compiled
def _shown_trumps(position: Position, side: int, shown: int) -> int:
    short_suits = 0
    for suit in range(SUITS):
        short_suits += suit != position.trump and count(shown & whole_suit(suit)) < 2
    return row(features.SHOWN_TRUMPS, side, count(shown & whole_suit(position.trump)), short_suits)


@compiled
def _declarers_trumps(position: Position, others: Others) -> int:
    """A high contract tells of many."""
    if not position.auction:
        return UNUSED
    trumps, (side, cards) = whole_suit(position.trump), declarer_seen(position, others)
    contract = min(position.bids[position.declarer] - position.forced_contract, 3)
    played = count(position.played[position.declarer] & trumps)
    return row(features.DECLARERS_TRUMPS, 4 * side + contract, played, count(cards & trumps))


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
