import pytest

from game import bots
from game.engine.cards import DECK, Suit, of_suit
from game.engine.games import MODES, KozMaca
from tests.support.deals import new_deal

pytestmark = pytest.mark.usefixtures("expert_ready")


@pytest.mark.parametrize("game", MODES.values(), ids=str)
def test_a_seed_repeats_it_and_partners_share_it(game):
    deal = new_deal(game)
    first, again, other = (bots.par(game, 0, deal.hands, deal.kitty, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert all(first[seat] == first[side[0]] for side in game.sides for seat in side)


def test_whoever_holds_every_trump_has_the_best():
    hands = [of_suit(DECK, suit) for suit in Suit]
    all_spades, *others = bots.par(KozMaca(), 3, hands, (), seed=0)
    assert all_spades > max(others)
