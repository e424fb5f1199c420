import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, stdev

import numpy as np
import pytest

from game import bots
from game.engine.games import MODES, Gommeli, Ihaleli, KozMaca
from game.engine.moves import Call
from tests.support.bots import random_play, view_to_move
from tests.support.deals import new_deal

pytestmark = pytest.mark.usefixtures("expert_ready")


def some_views(game):
    return [view_to_move(deal) for deal in list(random_play(game, random.Random(4)))[:-1:12]]


@pytest.mark.parametrize("game", [Ihaleli(), Ihaleli(partners=True), Gommeli(), KozMaca()], ids=str)
def test_it_ranks_every_legal_move_and_the_expert_makes_the_first(game):
    for deal in list(random_play(game, random.Random(6)))[:14]:
        view = view_to_move(deal)
        appraisals = bots.appraise(view, seed=1)
        best = appraisals[0]
        assert sorted(str(each.move) for each in appraisals) == sorted(view.legal)
        assert best.points == max(each.points for each in appraisals)
        assert best.standard_error == 0
        assert bots.choose(view, bots.Level.EXPERT, seed=1) == best.move


@pytest.mark.parametrize("game", MODES.values(), ids=str)
def test_a_seed_repeats_it_in_any_thread(game):
    views = some_views(game)
    alone = [bots.appraise(view, seed=7) for view in views]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda view: bots.appraise(view, seed=7), views)) == alone
    assert [bots.appraise(view, seed=8) for view in views] != alone


def test_the_standard_error_is_about_how_much_a_gap_varies_with_the_seed():
    hand = "AH KH QH JH 9H 4H AS KS 2S AC 3C 2C 5D"
    view = view_to_move(new_deal(KozMaca(), [hand] * 4))
    gaps, errors = [], []
    for seed in range(30):
        best, *others = bots.appraise(view, seed)
        [too_high] = (each for each in others if each.move == Call(7))
        gaps.append(best.points - too_high.points)
        errors.append(too_high.standard_error)
    assert 0.5 < stdev(gaps) / mean(errors) < 2


@pytest.mark.parametrize("game", [Ihaleli(), KozMaca(partners=True)], ids=str)
def test_the_last_cards_points_are_the_deals_margin(game):
    *_, last, done = random_play(game, random.Random(5))
    own, right, opposite, left = np.roll(done.points, -last.to_move[0])
    margin = own + opposite - right - left if game.partners else own - (right + opposite + left) / 3
    [only] = bots.appraise(view_to_move(last), seed=0)
    assert only.points == pytest.approx(margin)


def test_less_effort_ranks_the_same_moves_less_surely():
    errors = {0.05: 0, 2: 0}
    for view, effort in itertools.product(some_views(KozMaca()), errors):
        appraisals = bots.appraise(view, seed=0, effort=effort)
        assert sorted(str(each.move) for each in appraisals) == sorted(view.legal)
        errors[effort] += sum(each.standard_error for each in appraisals[:2])
    assert errors[0.05] > errors[2]
