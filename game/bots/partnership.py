"""What no level does to its partner."""

from game.bots.memory import Memory, partner_of
from game.engine.cards import Cards, suit_of
from game.engine.play import beats, holder
from game.engine.views import DealView


def considerate_cards(view: DealView) -> Cards:
    """The legal cards, less any that ruff a partner's winner while there is another choice."""
    legal = tuple(card for card in view.hand if card not in view.forbidden)
    if partner_of(view) is None or not view.trick:
        return legal
    memory = Memory(view)
    led, best = suit_of(view.trick[0].card), holder(view.trick, memory.trump)
    if led is memory.trump or best.seat != memory.partner or best.seat in memory.nils:
        return legal
    if memory.rivals_to_play and suit_of(best.card) is led and memory.outranked_by(best.card):
        return legal
    # Each seat is scored alone, so a trick that the partner cannot use is better ours.
    if memory.seat in memory.short_of_bid and memory.partner not in memory.short_of_bid:
        return legal
    ruffs = {
        card for card in legal if suit_of(card) is not led and beats(card, best.card, memory.trump)
    }
    return tuple(card for card in legal if card not in ruffs) or legal
