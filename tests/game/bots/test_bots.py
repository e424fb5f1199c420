import random
from statistics import mean

import pytest

from game import bots
from game.engine.deal import Deal
from game.engine.games import Ihaleli, KozMaca
from game.engine.timeouts import timeout_move
from game.engine.views import deal_view
from tests.support.deals import EVERY_GAME, after_moves, new_deal, random_hands

STRONG = "AH KH QH JH 9H 4H AS KS 2S AC 3C 2C 5D"
WEAK = "2S 3S 2H 4H 6H 9H 3C 5C 7C 2D 3D 6D 8D"


def choice(deal):
    return str(bots.choose(deal_view(deal, deal.to_move[0])))


def play_out(deal, bot_seats, others):
    while deal.to_move:
        seat = deal.to_move[0]
        move = bots.choose(deal_view(deal, seat)) if seat in bot_seats else others(deal, seat)
        deal = deal.apply(seat, move)
    return deal


@pytest.mark.parametrize("game", EVERY_GAME, ids=str)
def test_a_bot_moves_legally_among_random_players(game):
    rng = random.Random(1)
    for dealer in range(40):
        deal = Deal.begin(game, dealer % 4, random_hands(rng))
        done = play_out(deal, {0, 2, dealer % 4}, lambda d, seat: rng.choice(d.legal_moves(seat)))
        assert sum(done.tricks_won) == 13


@pytest.mark.parametrize("game", [Ihaleli(), KozMaca(), KozMaca(strict=True)], ids=str)
def test_a_bot_scores_well_above_the_clocks_moves(game):
    rng = random.Random(2)
    deals = [Deal.begin(game, dealer % 4, random_hands(rng)) for dealer in range(100)]
    as_bot = mean(play_out(deal, {0, 1, 2, 3}, timeout_move).points[0] for deal in deals)
    as_clock = mean(play_out(deal, {1, 2, 3}, timeout_move).points[0] for deal in deals)
    assert as_bot > as_clock + 5


def test_it_bids_on_a_strong_hand_and_names_its_best_suit():
    deal = new_deal(Ihaleli(), [STRONG, "", "", ""])
    assert choice(deal) == "bid 5"
    assert choice(after_moves(deal, "bid 13")) == "trump H"


def test_it_passes_or_bids_nil_on_a_weak_hand():
    assert choice(new_deal(Ihaleli(), [WEAK, "", "", ""])) == "pass"
    assert choice(new_deal(KozMaca(), [WEAK, "", "", ""])) == "bid 0"


@pytest.mark.parametrize(
    ("partners", "bids", "trick", "hand", "card"),
    [
        (False, "3333", "5D 9D 2D", "AD TD 3D", "TD"),  # wins cheaply
        (False, "3333", "5D AD 2D", "2S 4C", "2S"),  # ruffs a rival's winner
        (True, "3333", "5D AD 2D", "2S 4C", "4C"),  # but not its partner's
        (False, "3330", "5D JD 2D", "AD TD 3D", "TD"),  # sheds high for its nil
        (False, "3033", "5D 9D 2D", "AD 3D", "3D"),  # leaves a rival's nil the trick
        (True, "3033", "5D 9D 2D", "AD 3D", "AD"),  # and saves its partner's
    ],
)
def test_last_to_play(partners, bids, trick, hand, card):
    deal = new_deal(KozMaca(partners=partners), [*trick.split(), hand])
    deal = after_moves(deal, *(f"bid {b}" for b in bids), *(f"play {c}" for c in trick.split()))
    assert choice(deal) == f"play {card}"
