import random

import pytest
from msgspec.structs import replace

from game.engine.deal import Phase
from game.engine.games import MODES, Ihaleli
from game.engine.live.pondering import pondering
from tests.support.bots import random_play


def with_hidden_cards_shuffled(deal, rng):
    hidden = [seat for seat in deal.game.every_seat if seat != deal.open_seat]
    cards = [card for seat in hidden for card in deal.hands[seat]]
    rng.shuffle(cards)
    hands = (
        tuple(cards.pop() for _ in hand) if seat in hidden else hand
        for seat, hand in enumerate(deal.hands)
    )
    return replace(deal, hands=tuple(hands))


@pytest.mark.parametrize("game", MODES.values(), ids=str)
def test_it_is_the_same_however_the_hidden_cards_lie(game):
    rng = random.Random(0)
    for deal in random_play(game, rng):
        for _ in range(5):
            assert pondering(with_hidden_cards_shuffled(deal, rng)) == pondering(deal)


def test_the_first_lead_takes_longest_and_a_last_card_least():
    playing = [
        deal for deal in random_play(Ihaleli(), random.Random(0)) if deal.phase is Phase.PLAY
    ]
    first_lead, answer, later_lead, last_lead = (pondering(playing[n]) for n in (0, 1, 4, 48))
    assert first_lead > later_lead > answer > last_lead


def test_an_open_hands_forced_card_is_quick():
    rng, times = random.Random(0), {True: set(), False: set()}
    for deal in (deal for _ in range(3) for deal in random_play(Ihaleli(partners=True), rng)):
        if deal.to_move == (deal.open_seat,) and len(deal.hands[deal.open_seat]) > 1:
            times[len(deal.legal_moves(deal.open_seat)) == 1].add(pondering(deal))
    assert max(times[True]) < min(times[False])
