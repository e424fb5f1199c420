from collections.abc import Sequence
from typing import NamedTuple

from game.pictures.canvas import BRASS, HEIGHT, WALNUT, WIDTH, Canvas, site_icon

_MIDDLE, _FLOOR, _STEP = WIDTH // 2, HEIGHT - 24, 300
_COLUMNS = (_MIDDLE, _MIDDLE - _STEP - 12, _MIDDLE + _STEP + 12)
_STEPS = {1: (270, BRASS), 2: (210, "#d5d7d8"), 3: (160, "#e2b08a")}  # by rank


class Step(NamedTuple):
    rank: int
    figure: str
    names: list[str]


def podium_picture(title: str, subtitle: str, steps: Sequence[Step]) -> bytes:
    canvas = Canvas()
    canvas.place(site_icon(84), (92, 92))
    canvas.write(title, (_MIDDLE, 88), 68, WIDTH - 320)
    canvas.write(subtitle, (_MIDDLE, 155), 36, WIDTH - 320, BRASS)
    for middle, (rank, figure, names) in zip(_COLUMNS, steps, strict=False):
        height, colour = _STEPS[rank]
        top, corners = _FLOOR - height, (True, True, False, False)
        step = (middle - _STEP // 2, top, middle + _STEP // 2, _FLOOR)
        canvas.draw.rounded_rectangle(step, 20, colour, corners=corners)
        canvas.write(str(rank), (middle, top + 52), 84, _STEP, WALNUT)
        canvas.write(figure, (middle, top + 120), 44, _STEP, WALNUT)
        for row, name in enumerate(reversed(names)):
            canvas.write(name, (middle, top - 36 - 50 * row), 48, _STEP)
    return canvas.png()
