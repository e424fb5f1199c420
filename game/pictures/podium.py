from collections.abc import Sequence
from typing import NamedTuple

from game.pictures.canvas import BRASS, HEIGHT, WALNUT, WIDTH, Canvas, drawn_once, site_icon

_MIDDLE, _FLOOR, _GAP = WIDTH // 2, HEIGHT - 24, 12
_CEILING = 190  # of the names, under the titles
_STEPS = {1: (270, BRASS), 2: (210, "#d5d7d8"), 3: (160, "#e2b08a")}  # by rank
_WIDTHS = {1: 900, 2: 450, 3: 300}  # of a step, by how many there are
_LARGEST_NAME = 48
_LETTER = 0.55  # about how wide one is, by its size


class Step(NamedTuple):
    rank: int
    figure: str
    teams: list[list[str]]  # all who share the rank, each a player or a pair


@drawn_once
def podium_picture(title: str, subtitle: str, steps: Sequence[Step]) -> bytes:
    canvas = Canvas()
    canvas.place(site_icon(84), (92, 92))
    canvas.write(title, (_MIDDLE, 88), 68, WIDTH - 320)
    canvas.write(subtitle, (_MIDDLE, 155), 36, WIDTH - 320, BRASS)
    width = _WIDTHS[len(steps)]
    from_left = [*steps[1:2], steps[0], *steps[2:]]
    for column, (rank, figure, teams) in enumerate(from_left):
        middle = _MIDDLE + (2 * column + 1 - len(steps)) * (width + _GAP) // 2
        height, colour = _STEPS[rank]
        top, corners = _FLOOR - height, (True, True, False, False)
        step = (middle - width // 2, top, middle + width // 2, _FLOOR)
        canvas.draw.rounded_rectangle(step, 20, colour, corners=corners)
        canvas.write(str(rank), (middle, top + 52), 84, width, WALNUT)
        canvas.write(figure, (middle, top + 120), 44, width, WALNUT)
        names = teams[0] if len(teams) == 1 else [" + ".join(team) for team in teams]
        size, rows = _fitted(names, width, top - _GAP - _CEILING)
        for index, row in enumerate(reversed(rows)):
            canvas.write(row, (middle, top - _GAP - size // 2 - size * index), size, width)
    return canvas.png()


def _fitted(names: Sequence[str], width: int, height: int) -> tuple[int, list[str]]:
    """The rows in which all the names can be written largest, and that size."""

    def layout(in_a_row: int) -> tuple[int, list[str]]:
        rows = [", ".join(names[at : at + in_a_row]) for at in range(0, len(names), in_a_row)]
        return min(_LARGEST_NAME, height // len(rows)), rows

    def as_written(size: int, rows: list[str]) -> float:
        return min(size, width / (_LETTER * max(map(len, rows))))

    return max(map(layout, range(1, len(names) + 1)), key=lambda each: as_written(*each))
