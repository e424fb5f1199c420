"""The features of the moves before the play. They hold only what the seat to move may know."""

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import (
    RANKS,
    SUITS,
    above,
    count,
    lowest,
    ranks_in,
    suit_of,
    whole_suit,
)
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.features import MOVE_SLOTS, POSITION_SLOTS, UNUSED, row
from game.bots.expert.kernel.position import NO_BID, PASS, Position, around, bits_around, direction
from game.engine.bidding import NIL

JACK, QUEEN, KING, ACE = range(9, 13)
TRUMP_ROUNDS = 3
MOST_SHORTFALL = 16  # in quarters of a trick; bids that are further out of reach are all alike
# Contracts are counted as if the forced one were this, so that all auctions look alike.
USUAL_FORCED_CONTRACT = 4
USUAL_BID = 3


@compiled
def describe_calls(position: Position, choice: Choice) -> None:
    _clear(choice)
    seat = position.to_move
    hand = position.hands[seat]
    trump = _longest_suit(hand) if position.auction else position.trump
    for suit in range(SUITS):
        choice.position_rows[suit], choice.position_rows[SUITS + suit] = _holding(hand, suit, trump)
    quarters = _quarter_tricks(hand, trump)
    first_seat = direction(position, seat, position.first_seat)

    for index in range(choice.length):
        call, rows = choice.moves[index], choice.move_rows[index]
        level = _level(position, call)
        surplus = max(0, quarters - 4 * level + MOST_SHORTFALL)
        if position.auction:
            jump = ambition = _describe_call_in_auction(position, choice, index)
        else:
            jump, ambition = 0, int(call > position.lowest_bid)
            _describe_only_bid(position, choice, index, surplus)
        rows[0] = row(features.CALL, level, 0, 0)
        rows[3] = row(features.CALL_FROM, jump, first_seat, 0)
        if call in (PASS, NIL):
            rows[4] = row(features.COUNT, quarters, 0, 0)
        else:
            rows[4] = row(features.SURPLUS, ambition, surplus, 0)


@compiled
def _describe_call_in_auction(position: Position, choice: Choice, index: int) -> int:
    """Returns by how much it raises the contract."""
    seat, call, rows = position.to_move, choice.moves[index], choice.move_rows[index]
    to_beat = max(position.bids[position.declarer], position.forced_contract)
    jump: int = 0 if call == PASS else call - to_beat
    passed = bits_around(position, position.done_calling)
    have_bid = bits_around(position, position.have_bid)
    rows[1] = row(features.CALL_OVER, jump, to_beat - position.forced_contract, 0)
    rows[2] = row(features.CALL_AMONG, jump, passed, direction(position, seat, position.declarer))
    rows[5] = row(features.CALL_AFTER_BIDS, jump, have_bid, position.have_bid >> seat & 1)
    return jump


@compiled
def _describe_only_bid(position: Position, choice: Choice, index: int, surplus: int) -> None:
    seat, bid, rows = position.to_move, choice.moves[index], choice.move_rows[index]
    hand, limit = position.hands[seat], position.overtrick_limit
    rows[1] = row(features.CALL_UNDER_RULES, bid, limit, int(position.lowest_bid < USUAL_BID))
    if bid == NIL:
        trumps = count(ranks_in(hand, position.trump))
        rows[5] = row(features.NIL_RISK, trumps, _exposure(hand, position.trump), 0)
    elif limit:
        rows[5] = row(features.SURPLUS_UNDER_LIMIT, limit, surplus, 0)
    if not position.sealed:
        excess = 4
        for other in around(position, seat):
            excess += 0 if position.bids[other] == NO_BID else position.bids[other] - USUAL_BID
        ambition = (bid != NIL) + (bid > position.lowest_bid)
        kind, heard = 2 * ambition + (position.bids[seat ^ 2] == NIL), count(position.done_calling)
        rows[2] = row(features.CALL_AFTER_OPEN_BIDS, kind, heard, max(0, excess))


@compiled
def describe_trumps(position: Position, choice: Choice) -> None:
    _clear(choice)
    hand = position.hands[position.to_move]
    contract = _level(position, position.bids[position.to_move])
    choice.position_rows[0] = row(features.CONTRACT, contract, 0, 0)
    for trump in range(SUITS):
        for suit in range(SUITS):
            honours, low_cards = _holding(hand, suit, trump)
            choice.move_rows[trump, suit] = honours
            choice.move_rows[trump, SUITS + suit] = low_cards


@compiled
def describe_burials(position: Position, choice: Choice) -> None:
    _clear(choice)
    hand = position.hands[position.to_move]
    unseen = position.unplayed & ~hand & ~position.buried
    trumps = ranks_in(hand, position.trump)
    choice.position_rows[0] = row(features.BURIAL, position.to_bury, position.blind, 0)
    choice.position_rows[1] = row(features.TRUMPS_AT_BURIAL, count(trumps), trumps >> JACK, 0)
    for index in range(choice.length):
        card, rows = choice.moves[index], choice.move_rows[index]
        ranks, is_trump = ranks_in(hand, suit_of(card)), int(suit_of(card) == position.trump)
        length, higher = count(ranks), count(hand & above(card))
        lower = count(hand & whole_suit(suit_of(card)) & (1 << card) - 1)
        rows[0] = row(features.BURIED_FROM, 2 * is_trump + position.blind, length, position.to_bury)
        rows[1] = row(features.BURIED_UNDER, ranks >> JACK, length, higher)
        rows[2] = row(features.BURIED_CARD, is_trump, count(unseen & above(card)), lower)


@compiled
def _clear(choice: Choice) -> None:
    for slot in range(POSITION_SLOTS):
        choice.position_rows[slot] = UNUSED
    for index in range(choice.length):
        for slot in range(MOVE_SLOTS):
            choice.move_rows[index, slot] = UNUSED


@compiled
def _level(position: Position, call: int) -> int:
    """A pass stays beyond every bid."""
    if call == PASS or not position.auction:
        return call
    return call - position.forced_contract + USUAL_FORCED_CONTRACT


@compiled
def _exposure(hand: int, trump: int) -> int:
    """How far the cards that a nil must follow with are from being safely low."""
    exposure = 0
    for suit in range(SUITS):
        ranks = ranks_in(hand, suit)
        for safe_rank in (2, 5, 8):
            if ranks:
                exposure += max(0, lowest(ranks) - safe_rank)
                ranks &= ranks - 1
    return exposure // 2 + 3 * count(ranks_in(hand, trump) >> QUEEN)


@compiled
def _holding(hand: int, suit: int, trump: int) -> tuple[int, int]:
    ranks, is_trump = ranks_in(hand, suit), int(suit == trump)
    # A card that is missing is as safe for a nil as a two.
    first = lowest(ranks) if ranks else 0
    second = lowest(ranks & ranks - 1) if ranks & ranks - 1 else 0
    return (
        row(features.HONOURS, is_trump, ranks >> JACK, count(ranks)),
        row(features.LOW_CARDS, is_trump, first // 2, second // 2),
    )


@compiled
def _quarter_tricks(hand: int, trump: int) -> int:
    """A rough count. Sums over suits are hard for so small a network to find by itself."""
    trumps = count(ranks_in(hand, trump))
    quarters, ruffs = 4 * max(0, trumps - TRUMP_ROUNDS), 0
    for suit in range(SUITS):
        ranks = ranks_in(hand, suit)
        length = count(ranks)
        for rank in (ACE, KING, QUEEN):
            guards = ACE - rank
            if ranks >> rank & 1 and length > guards:
                risk_of_ruff = 0 if suit == trump else (guards + length) // 6
                quarters += max(0, 4 - guards - risk_of_ruff)
        if suit != trump:
            ruffs += max(0, TRUMP_ROUNDS - length)
    return quarters + min(ruffs, trumps)


@compiled
def _longest_suit(hand: int) -> int:
    """Between equals, the one with the higher cards."""
    longest, its_size = 0, 0
    for suit in range(SUITS):
        ranks = ranks_in(hand, suit)
        size = count(ranks) << RANKS | ranks
        if size > its_size:
            longest, its_size = suit, size
    return longest
