import pytest

from game.engine.daily import Field, day_score, week_score
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.records.positions import parting
from game.engine.records.record import DealRecord

FIELD = Field({120: 1, 80: 2, -50: 1})


def test_equal_totals_share_a_rank():
    assert [FIELD.rank(points) for points in (120, 80, -50)] == [1, 2, 4]


@pytest.mark.parametrize(
    ("expert", "scores"),
    [(0, [1000, 625, 0]), (80, [1000, 500, 0]), (120, [875, 375, 0]), (-60, [1000, 625, 250])],
)
def test_a_days_score_is_the_share_of_the_others_and_the_expert_that_one_beat(expert, scores):
    assert [day_score(FIELD, expert, points) for points in (120, 80, -50)] == scores


def test_a_lone_player_is_scored_against_the_expert():
    assert [day_score(Field({50: 1}), expert, 50) for expert in (40, 50, 60)] == [1000, 500, 0]


def test_a_score_is_rounded_to_the_nearest_tenth():
    assert [Field({0: 1, 20: 1, 40: 1}).share_beaten(points) for points in (10, 30)] == [333, 667]


def test_a_week_adds_the_best_five_days():
    assert week_score([100, 900, 0, 500, 200, 1000, 300]) == 2900
    assert week_score([400, 300]) == 700


def line(text):
    moves = (move.split(":") for move in text.split(", "))
    return DealRecord(dealer=0, hands=(), moves=tuple((int(seat), move) for seat, move in moves))


@pytest.mark.parametrize(
    ("game", "first", "second", "expected"),
    [
        (Ihaleli(), "3:pass, 0:bid 5, 1:pass", "3:pass, 0:bid 5, 1:pass", None),
        (Ihaleli(), "3:pass, 0:bid 5, 1:pass", "3:pass, 0:pass, 1:bid 5", (1, 1)),
        (KozMaca(), "0:bid 3, 1:bid 4, 0:play AS", "1:bid 4, 0:bid 3, 0:play AS", None),
        (KozMaca(), "0:bid 3, 1:bid 4, 0:play AS", "1:bid 4, 0:bid 5, 0:play AS", (0, 1)),
        (Gommeli(), "0:bury 2C, 0:bury 3C, 0:play AS", "0:bury 3C, 0:bury 2C, 0:play KS", (2, 2)),
        (Gommeli(), "0:bury 2C, 0:bury 3C, 0:play AS", "0:bury 4C, 0:bury 2C, 0:play AS", (1, 0)),
    ],
)
def test_lines_part_at_a_different_choice_and_not_at_another_order(game, first, second, expected):
    assert parting(game, line(first), line(second)) == expected
