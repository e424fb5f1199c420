import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.bots.expert import weights
from game.bots.expert.encoding import move_number
from game.bots.expert.imagination import Imagination
from game.engine.games import Ihaleli
from game.engine.moves import PASS
from tests.bench.training import Training, recipe
from tests.support.bots import view_to_move
from tests.support.deals import EVERY_GAME, new_deal


def train(folder, deals, *, anew):
    folder.mkdir(exist_ok=True)
    return weights.load(recipe.Course(Ihaleli(), deals, anew).run(folder, into=folder))


def test_a_training_that_is_stopped_and_resumed_ends_as_one_that_ran_through(tmp_path, monkeypatch):
    shipped = np.stack([each.weights[:-9, :32] for each in weights.trained_networks(Ihaleli())])
    monkeypatch.setattr(recipe, "_released", lambda game: shipped)  # A clone may have no history.
    monkeypatch.setattr("tests.bench.training.BATCHES_TO_GAUGE", 2)
    monkeypatch.setattr(recipe, "DEALS_IN_A_STEP", 100)
    expert, ordinary = train(tmp_path / "through", 200, anew=False)
    assert 0 < np.abs(expert.weights[:-9, :32] - shipped[0]).max() < 100
    assert np.array_equal(ordinary.weights[:-9, :32], shipped[1])

    practise, steps = Training.practise, []

    def stopped_once(self, learner, deals):
        steps.append(deals)
        if len(steps) == 2:
            raise KeyboardInterrupt
        practise(self, learner, deals)

    monkeypatch.setattr(Training, "practise", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "resumed", 200, anew=False)
    resumed, _ = train(tmp_path / "resumed", 200, anew=False)
    assert steps == [100, 100, 100]
    assert np.array_equal(resumed.weights, expert.weights)


def test_a_little_practice_teaches_that_high_bids_fail(tmp_path, monkeypatch, expert_ready):
    networks = train(tmp_path, deals=3000, anew=True)
    monkeypatch.setattr("game.bots.expert.imagination.trained_networks", lambda game: networks)
    imagination = Imagination(view_to_move(new_deal(Ihaleli())), seed=0)
    ratings = dict(zip(imagination.moves, imagination.ratings, strict=True))
    assert ratings[move_number(PASS)] > ratings[12] + 50


def test_the_shipped_networks_and_the_recipe_are_just_those_that_the_games_need():
    needed = set(map(weights.file_name, EVERY_GAME))
    assert {path.name for path in weights.TRAINED.iterdir()} == needed
    assert set(map(weights.file_name, recipe.DEALS)) == needed


@pytest.mark.parametrize(("name", "error"), [("ihaleli", "no folder"), ("briç", "try ihaleli")])
def test_a_missing_folder_or_network_is_refused_before_the_training(tmp_path, name, error):
    with pytest.raises(CommandError, match=error):
        call_command("train_bots", name, into=tmp_path / "missing")
