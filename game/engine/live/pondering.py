"""How long a bot seems to think, as a share of its usual pause.

It goes by what a spectator sees. A quick answer to a lead would else betray a singleton.
"""

from game.engine.cards import suit_of
from game.engine.deal import Deal, Phase

OBVIOUS, USUAL, OPEN, HARD = 0.5, 0.85, 1.2, 1.7


def pondering(deal: Deal) -> float:
    match deal.phase:
        case Phase.PLAY:
            return _over_a_card(deal)
        case Phase.BURY:
            return OBVIOUS if deal.buried else HARD  # All four are picked with the first.
        case Phase.TRUMP:
            return HARD
    return OPEN


def _over_a_card(deal: Deal) -> float:
    [seat] = deal.to_move
    if len(deal.hands[seat]) == 1 or (seat == deal.open_seat and len(deal.legal_moves(seat)) == 1):
        return OBVIOUS
    if not deal.plays:
        return HARD
    return OPEN if not deal.trick or _has_shown_void(deal) else USUAL


def _has_shown_void(deal: Deal) -> bool:
    """Whether the seat to move has failed to follow this suit before."""
    led, seats = suit_of(deal.trick[0].card), deal.game.seats
    return any(
        suit_of(card) is not led and suit_of(deal.plays[index - index % seats].card) is led
        for index, (seat, card) in enumerate(deal.plays)
        if seat in deal.to_move
    )
