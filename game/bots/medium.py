"""Rules of thumb, with a memory for the cards. It plays on from any position."""

from collections.abc import Iterable

from game.bots.memory import Memory, considerate_cards, from_due_hand, partner_of, wants_no_tricks
from game.engine.bidding import NIL
from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.deal import Phase
from game.engine.moves import PASS, Bury, Call, Move, NameTrump, Play, parse_move
from game.engine.play import Trick, beats, holder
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
# A partner can be counted on for this share of the tricks that we do not take.
PARTNERS_SHARE = 0.28
# What each card of the kitty adds, with the short suits that burying makes.
KITTY_CARD = 0.7


def choose(view: DealView) -> Move:
    if view.phase is Phase.BID:
        return choose_call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(best_trump(view.hand))
    if view.phase is Phase.BURY:
        return Bury(choose_burial(view))
    return Play(choose_card(from_due_hand(view)))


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


def choose_card(view: DealView) -> Card:
    memory = Memory(view)
    legal = considerate_cards(view)
    if wants_no_tricks(view):
        return _duck(memory, legal, view.trick)
    return _follow(memory, legal, view.trick) if view.trick else _lead(memory, legal)


def _lead(memory: Memory, legal: Cards) -> Card:
    """Draw trumps when we have the most, cash what is safe, or else prepare a ruff."""
    if memory.partner in memory.nils:
        return min(
            legal, key=lambda card: (memory.outranked_by(card), suit_of(card) is memory.trump)
        )
    if memory.partner is not None and memory.nils and memory.seat not in memory.short_of_bid:
        return _duck(memory, legal, ())  # A low lead is the hardest for a rival's nil to get under.

    trumps = of_suit(legal, memory.trump)
    sides = [card for card in legal if card not in trumps]
    masters = [card for card in legal if not memory.outranked_by(card)]
    trumps_out = len(memory.outstanding[memory.trump])
    master_trumps = of_suit(masters, memory.trump)
    partners_trumps = of_suit(memory.partners_hand, memory.trump)
    draws_trumps = 0 < trumps_out < 2 * len(trumps) + len(partners_trumps)
    if master_trumps and (not sides or draws_trumps):
        return master_trumps[0]
    if trumps and draws_trumps and _partner_will_win(memory, memory.trump):
        return min(trumps, key=rank_of)
    if not sides:
        return min(trumps, key=rank_of)

    safe = [card for card in sides if not memory.may_be_ruffed(suit_of(card))]
    if winners := [card for card in safe if card in masters]:
        return max(winners, key=lambda card: len(memory.outstanding[suit_of(card)]))
    if entries := [card for card in safe if _partner_will_win(memory, suit_of(card))]:
        return min(entries, key=rank_of)

    def cost(card: Card) -> tuple[bool, int, int]:
        held = of_suit(memory.hand, suit_of(card))
        can_ruff = bool(of_suit(memory.hand, memory.trump))
        return _guards_honour(memory, card), len(held) if can_ruff else -len(held), rank_of(card)

    return min(safe or sides, key=cost)


def _follow(memory: Memory, legal: Cards, trick: Trick) -> Card:
    """Take the trick as cheaply as will hold, unless it is better left where it is."""
    led, best = suit_of(trick[0].card), holder(trick, memory.trump)
    takers = [card for card in legal if beats(card, best.card, memory.trump)]
    losers = [card for card in legal if card not in takers]
    if not takers:
        return _least_missed(memory, losers)

    if best.seat == memory.partner:
        if best.seat in memory.nils:
            return min(takers, key=rank_of)
        if losers and memory.will_hold(best.card, led):
            return _least_missed(memory, losers)
    elif losers and best.seat in memory.nils:
        return _least_missed(memory, losers)

    if suit_of(best.card) is led and _partner_will_win(memory, led, over=best.card):
        return _least_missed(memory, legal)
    if memory.partner in memory.nils and len(trick) == 1:
        return max(takers, key=rank_of)  # The partner plays last, and needs room to get under.
    if holding := [card for card in takers if memory.will_hold(card, led)]:
        return min(holding, key=rank_of)
    if len(memory.rivals_to_play) == 1 or suit_of(takers[0]) is not led:
        return min(takers, key=rank_of)
    return _least_missed(memory, legal)


def _partner_will_win(memory: Memory, led: Suit, over: Card | None = None) -> bool:
    """Whether a partner whose hand we see is still to play, with a ruff or a card that holds."""
    if not memory.partner_is_to_play:
        return False
    cards = of_suit(memory.partners_hand, led) or of_suit(memory.partners_hand, memory.trump)
    takers = (card for card in cards if over is None or beats(card, over, memory.trump))
    return any(memory.will_hold(card, led) for card in takers)


def _duck(memory: Memory, legal: Cards, trick: Trick) -> Card:
    """Shed the most dangerous card that loses, or play the least likely to win."""
    if not trick:
        return max(legal, key=lambda card: (memory.outranked_by(card), -rank_of(card)))
    best = holder(trick, memory.trump).card
    if losers := [card for card in legal if not beats(card, best, memory.trump)]:
        return max(losers, key=lambda card: (suit_of(card) is memory.trump, rank_of(card)))
    return min(legal, key=rank_of)


def _least_missed(memory: Memory, cards: Iterable[Card]) -> Card:
    def worth(card: Card) -> tuple[bool, bool, bool, int]:
        is_trump = suit_of(card) is memory.trump
        return is_trump, not memory.outranked_by(card), _guards_honour(memory, card), rank_of(card)

    return min(cards, key=worth)


def _guards_honour(memory: Memory, card: Card) -> bool:
    """Whether parting with this card would let the best of its suit fall under a higher one."""
    held = of_suit(memory.hand, suit_of(card))
    above = memory.outranked_by(max(held, key=rank_of))
    return above in (1, 2) and len(held) == above + 1
