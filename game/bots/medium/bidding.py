"""Counting a hand's tricks, and bidding and burying by the count."""

from game.bots.memory import partner_of
from game.engine.bidding import NIL
from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.moves import PASS, Call, parse_move
from game.engine.views import DealView

ACE = 14
# The chance that a card takes a trick, by how many higher cards the other seats hold.
HONOUR_CHANCE = (1.0, 0.8, 0.5)
# The chance that a side suit's nth round is not ruffed, by how many of the suit we hold.
UNRUFFED = {
    1: (0.98,),
    2: (0.97, 0.88),
    3: (0.96, 0.8, 0.35),
    4: (0.93, 0.68, 0.2),
    5: (0.88, 0.5, 0.05),
    6: (0.8, 0.3),
    7: (0.65, 0.1),
    8: (0.45,),
}
# What a spare trump earns by ruffing a side suit of no, one or two cards.
RUFF_CHANCE = (0.9, 0.7, 0.35)
# Trumps beyond this many outlast those of the other seats.
TRUMP_ROUNDS = 3
SAFE = (1.0,) * TRUMP_ROUNDS  # from ruffs
# A miss costs as much as a made bid earns, so bids stay a little under the count.
CAUTION = 0.3
# Where too many tricks are a miss as well, the nearest bid is the safest.
CAUTION_UNDER_LIMIT = {1: -0.3, 2: 0.0, 3: 0.2}
MOST_FOR_NIL = 2
# The declarer leads first, and so gets to draw trumps and cash winners.
DECLARER_EDGE = 0.2
# A partner takes this share of the tricks that we do not.
PARTNERS_SHARE = 0.36
# What each card of the kitty adds, with the short suits that burying makes.
KITTY_CARD = 0.5


def choose_call(view: DealView) -> Call:
    calls = (move for move in map(parse_move, view.legal) if isinstance(move, Call))
    bids = [call.bid for call in calls if call.bid is not None]
    if view.trump is None:
        return Call(bids[0]) if bids[0] <= _reach(view) else PASS
    count = likely_tricks(view.hand, view.trump)
    if count < MOST_FOR_NIL and _can_duck(view.hand, view.trump):
        return Call(NIL)
    bids.remove(NIL)
    caution = CAUTION_UNDER_LIMIT.get(view.game.overtrick_limit, CAUTION)
    return Call(max((bid for bid in bids if bid <= count - caution), default=bids[0]))


def _reach(view: DealView) -> float:
    """The highest contract that the hand is worth."""
    count = likely_tricks(view.hand, best_trump(view.hand)) + DECLARER_EDGE
    partner = partner_of(view)
    if partner is None:
        return count + KITTY_CARD * view.kitty_left
    bidders = [seat for seat, bid in view.calls if bid is not None]
    if bidders[-1:] == [partner]:
        return count  # Only a hand that needs no help takes the contract from a partner.
    return count + PARTNERS_SHARE * (len(view.hand) - count) + (partner in bidders)


def choose_burial(view: DealView) -> Card:
    """A low card from the shortest side suit that has one to spare."""
    trump = view.trump
    assert trump is not None, "trump is named before the burying"

    def worth(card: Card) -> tuple[bool, bool, int, int]:
        held = of_suit(view.hand, suit_of(card))
        rest = tuple(other for other in held if other != card)
        costs_a_trick = round(sum(_honours(held, SAFE)) - sum(_honours(rest, SAFE))) > 0
        return suit_of(card) is trump, costs_a_trick, len(held), rank_of(card)

    return min(view.hand, key=worth)


def best_trump(hand: Cards) -> Suit:
    return max(Suit, key=lambda suit: (likely_tricks(hand, suit), len(of_suit(hand, suit))))


def likely_tricks(hand: Cards, trump: Suit) -> float:
    trumps = of_suit(hand, trump)
    sides = [of_suit(hand, suit) for suit in Suit if suit is not trump]
    trump_honours = sum(_honours(trumps, SAFE))
    long_trumps = max(0, len(trumps) - TRUMP_ROUNDS)
    spare_trumps = max(0.0, len(trumps) - long_trumps - trump_honours)
    ruffs = sum(RUFF_CHANCE[len(side)] for side in sides if len(side) < len(RUFF_CHANCE))
    side_honours = sum(sum(_honours(side, UNRUFFED.get(len(side), ()))) for side in sides)
    return trump_honours + long_trumps + min(ruffs, spare_trumps * 0.6) + side_honours


def _honours(suit: Cards, unruffed: tuple[float, ...]) -> list[float]:
    """A card wins the round after the higher ones have gone, if we can follow until then."""
    chances = []
    for held_above, rank in enumerate(sorted(map(rank_of, suit), reverse=True)):
        winning_round = ACE - rank
        if winning_round < min(len(suit), len(unruffed)):
            chances.append(HONOUR_CHANCE[winning_round - held_above] * unruffed[winning_round])
    return chances


def _can_duck(hand: Cards, trump: Suit) -> bool:
    """Whether the hand can hope to lose every trick: few low trumps, and cover for high cards."""
    trumps = of_suit(hand, trump)
    if len(trumps) > TRUMP_ROUNDS or any(rank_of(card) > ACE - 4 for card in trumps):
        return False
    exposed = 0
    for suit in Suit:
        lowest = sorted(map(rank_of, of_suit(hand, suit)))[:TRUMP_ROUNDS]
        exposed += sum(rank > 8 + 2 * covered_by for covered_by, rank in enumerate(lowest))
    return exposed <= 2
