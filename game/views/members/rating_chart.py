"""A rating from match to match, as the coordinates of a line."""

from datetime import datetime
from typing import NamedTuple

from ledger.models import Rating
from ledger.skill import STARTING_RATING

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 150


class Chart(NamedTuple):
    points: str  # for an SVG polyline
    lowest: int
    highest: int
    since: datetime
    until: datetime
    width: int = WIDTH
    height: int = HEIGHT


def rating_chart(rating: Rating) -> Chart:
    changes = rating.changes.order_by("pk")
    values = [STARTING_RATING, *changes.values_list("value", flat=True)]
    lowest, highest, last = min(values), max(values), len(values) - 1
    drawn = sorted({*range(0, last, last // MOST_POINTS + 1), last})

    def point(index: int) -> str:
        rise = (values[index] - lowest) / (highest - lowest) if highest > lowest else 0.5
        return f"{round(WIDTH * index / last)},{round(HEIGHT * (1 - rise))}"

    times = changes.values_list("made_at", flat=True)
    return Chart(" ".join(map(point, drawn)), lowest, highest, times[0], times.reverse()[0])
