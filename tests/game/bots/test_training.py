import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.bots.expert import weights
from game.bots.expert.encoding import move_number
from game.bots.expert.imagination import Imagination
from game.engine.games import Ihaleli
from game.engine.moves import PASS
from tests.support.bots import view_to_move
from tests.support.deals import EVERY_GAME, new_deal


def train(folder, seed, deals, **flags):
    call_command("train_bots", variant="ihaleli", deals=deals, seed=seed, into=folder, **flags)
    return weights.load(folder / "ihaleli.npz")


def test_a_seed_repeats_a_training(tmp_path):
    first, again, other = (
        [network.weights for network in train(tmp_path, seed, deals=200)] for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_little_practice_teaches_that_high_bids_fail(tmp_path, monkeypatch, expert_ready):
    networks = train(tmp_path, seed=0, deals=3000)
    monkeypatch.setattr("game.bots.expert.imagination.trained_networks", lambda game: networks)
    imagination = Imagination(view_to_move(new_deal(Ihaleli())), seed=0)
    ratings = dict(zip(imagination.moves, imagination.ratings, strict=True))
    assert ratings[move_number(PASS)] > ratings[12] + 50


def test_resuming_nudges_the_shipped_expert_and_leaves_the_ordinary_player(tmp_path):
    expert, ordinary = train(tmp_path, seed=0, deals=200, resume=True)
    before = weights.trained_networks(Ihaleli())
    assert 0 < np.abs(expert.weights - before[0].weights).max() < 50
    assert np.array_equal(ordinary.weights, before[1].weights)


def test_the_shipped_networks_are_just_those_that_the_games_need():
    needed = set(map(weights.file_name, EVERY_GAME))
    assert {path.name for path in weights.TRAINED.iterdir()} == needed


def test_a_folder_that_is_missing_is_refused_before_the_training(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        train(tmp_path / "missing", seed=0, deals=10**9)
