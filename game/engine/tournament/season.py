"""A club's table, from the places at its evenings.

It goes by places, since match points differ between games and can be negative.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct


class Finish(NamedTuple):
    player: int | None  # None for a deleted account whose evenings cannot be told from others'
    place: int
    match_points: int


class SeasonLine(Struct):
    player: int
    rank: int = 1
    points: int = 0
    match_points: int = 0
    evenings: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, self.match_points


def season_table(evenings: Iterable[Sequence[Finish]]) -> list[SeasonLine]:
    """The best first. An evening gives a point for playing, and one for each who finished lower."""
    lines: dict[int, SeasonLine] = {}
    for finishes in evenings:
        places = sorted(finish.place for finish in finishes)
        for player, place, match_points in finishes:
            if player is not None:
                line = lines.setdefault(player, SeasonLine(player))
                line.points += 1 + len(places) - bisect_right(places, place)
                line.match_points += match_points
                line.evenings += 1

    ranked = sorted(lines.values(), key=lambda line: line.merit, reverse=True)
    for rank, (above, line) in enumerate(pairwise(ranked), start=2):
        line.rank = above.rank if line.merit == above.merit else rank
    return ranked
