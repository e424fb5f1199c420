from collections.abc import Sequence

from game.models.scoreboard import Line
from game.pictures.canvas import BRASS, HEIGHT, WALNUT, WIDTH, Canvas, site_icon

_MIDDLE, _FLOOR, _STEP = WIDTH // 2, HEIGHT - 24, 300
_COLUMNS = (_MIDDLE, _MIDDLE - _STEP - 12, _MIDDLE + _STEP + 12)
_STEPS = {1: (270, BRASS), 2: (210, "#d5d7d8"), 3: (160, "#e2b08a")}  # by rank


def podium_picture(title: str, subtitle: str, lines: Sequence[Line]) -> bytes:
    canvas = Canvas()
    canvas.place(site_icon(84), (92, 92))
    canvas.write(title, (_MIDDLE, 88), 68, WIDTH - 320)
    canvas.write(subtitle, (_MIDDLE, 155), 36, WIDTH - 320, BRASS)
    for middle, line in zip(_COLUMNS, lines, strict=False):
        height, colour = _STEPS[line.standing.rank]
        top, corners = _FLOOR - height, (True, True, False, False)
        step = (middle - _STEP // 2, top, middle + _STEP // 2, _FLOOR)
        canvas.draw.rounded_rectangle(step, 20, colour, corners=corners)
        canvas.write(str(line.standing.rank), (middle, top + 52), 84, _STEP, WALNUT)
        canvas.write(line.figure, (middle, top + 120), 44, _STEP, WALNUT)
        for row, entrant in enumerate(reversed(line.entrants)):
            canvas.write(str(entrant), (middle, top - 36 - 50 * row), 48, _STEP)
    return canvas.png()
