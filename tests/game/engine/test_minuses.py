import pytest

from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.games.base import minuses
from game.engine.scoring import Minus, Tally
from game.wording.scores import MINUSES

CONTRACT = (8, None, None, None)
YAN_BATAR = KozMaca(overtrick_limit=2)


@pytest.mark.parametrize(
    ("game", "tally", "reasons"),
    [
        (Ihaleli(), Tally(CONTRACT, (7, 6, 0, 0), 0), ("short", None, "no_trick", "no_trick")),
        (Ihaleli(), Tally(CONTRACT, (0, 6, 6, 1), 0), ("short", None, None, None)),
        (Ihaleli(partners=True), Tally(CONTRACT, (7, 3, 0, 3), 0), ("short", None) * 2),
        (Ihaleli(partners=True), Tally(CONTRACT, (7, 0, 6, 0), 0), (None, "no_trick") * 2),
        (Gommeli(), Tally(CONTRACT[:3], (9, 7, 0), 0), (None, None, "no_trick")),
        (KozMaca(), Tally((5, 0, 3, 3), (9, 1, 3, 0)), (None, "nil_broken", None, "short")),
        (YAN_BATAR, Tally((5, 0, 3, 0), (7, 2, 4, 0)), ("too_many", "nil_broken", None, None)),
        (
            YAN_BATAR,
            Tally((3, 3, 0, 3), (3, 5, 0, 1), surrendered_by=0),
            ("surrendered", "too_many", "opposite_surrendered", "short"),
        ),
    ],
)
def test_each_minus_has_its_reason(game, tally, reasons):
    points = tuple(game.points(seat, tally) for seat in game.every_seat)
    assert minuses(game, tally, points) == reasons


def test_a_minus_that_leaving_has_wiped_needs_none():
    assert minuses(Ihaleli(), Tally(CONTRACT, (7, 2, 2, 2), 0), (0, 20, 20, 20)) == (None,) * 4


def test_each_reason_has_words():
    assert set(MINUSES) == set(Minus)
