"""Which card to play."""

from collections.abc import Iterable

from game.bots.memory import Memory, wants_no_tricks
from game.bots.partnership import considerate_cards
from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.play import Trick, beats, holder
from game.engine.views import DealView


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
