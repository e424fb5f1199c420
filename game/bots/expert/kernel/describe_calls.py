"""The features of a call, and of naming trump. They hold only what the seat to move may know."""

from game.bots.expert.kernel import features
from game.bots.expert.kernel.bits import RANKS, SUITS, count, lowest, ranks_in
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.features import SLOTS, UNUSED, row
from game.bots.expert.kernel.position import PASS, SEATS, Position
from game.engine.bidding import FORCED_CONTRACT, LOWEST_SEALED_BID, NIL

JACK, QUEEN, KING, ACE = range(9, 13)
TRUMP_ROUNDS = 3
MOST_SHORTFALL = 16  # in quarters of a trick; bids that are further out of reach are all alike


@compiled
def describe_calls(position: Position, choice: Choice) -> None:
    seat = position.to_move
    hand = position.hands[seat]
    trump = _longest_suit(hand) if position.auction else position.trump
    for suit in range(SUITS):
        choice.position_rows[suit], choice.position_rows[SUITS + suit] = _holding(hand, suit, trump)
    quarters = _quarter_tricks(hand, trump)

    for index in range(choice.length):
        call = choice.moves[index]
        for slot in range(SLOTS):
            choice.move_rows[index, slot] = UNUSED
        choice.move_rows[index, 0] = row(features.CALL, call, 0, 0)
        jump = 0
        if position.auction:  # Sealed bids show nothing of the other seats.
            to_beat = max(position.bids[position.declarer], FORCED_CONTRACT)
            jump = 0 if call == PASS else call - to_beat
            passed = (position.done_calling << SEATS | position.done_calling) >> seat + 1 & 0b111
            bidder = (position.declarer - seat) % SEATS
            choice.move_rows[index, 1] = row(features.CALL_OVER, jump, to_beat - FORCED_CONTRACT, 0)
            choice.move_rows[index, 2] = row(features.CALL_AMONG, jump, passed, bidder)
        first_seat = (position.first_seat - seat) % SEATS
        choice.move_rows[index, 3] = row(features.CALL_FROM, jump, first_seat, 0)
        if call in (PASS, NIL):
            choice.move_rows[index, 4] = row(features.COUNT, quarters, 0, 0)
        else:
            surplus = max(0, quarters - 4 * call + MOST_SHORTFALL)
            ambition = jump if position.auction else int(call > LOWEST_SEALED_BID)
            choice.move_rows[index, 4] = row(features.SURPLUS, ambition, surplus, 0)


@compiled
def describe_trumps(position: Position, choice: Choice) -> None:
    hand = position.hands[position.to_move]
    for slot in range(SLOTS):
        choice.position_rows[slot] = UNUSED
    choice.position_rows[0] = row(features.CONTRACT, position.bids[position.to_move], 0, 0)
    for trump in range(SUITS):
        for suit in range(SUITS):
            honours, low_cards = _holding(hand, suit, trump)
            choice.move_rows[trump, suit] = honours
            choice.move_rows[trump, SUITS + suit] = low_cards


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
