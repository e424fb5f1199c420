"""The daily match: what is played, and how a day and a week are scored."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate

MODES = ("ihaleli", "ihaleli-partners", "gommeli", "kozmaca")
LENGTH = 5
SEAT = 0
BEST_DAYS = 5
FULL_SCORE = 1000  # Scores are in tenths of a percent, so that they add up as they are shown.


@dataclass(frozen=True)
class Field:
    """The players of the same cards: how many of them made each number of points."""

    counts: Mapping[int, int]

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    def rank(self, points: int) -> int:
        """Equal totals share a rank."""
        return 1 + sum(count for each, count in self.counts.items() if each > points)

    def points_at(self, place: int) -> int:
        """Of whoever is listed at this place, counted from 1."""
        best_first = sorted(self.counts, reverse=True)
        last_places = list(accumulate(self.counts[points] for points in best_first))
        return best_first[bisect_left(last_places, place)]

    def joined_by(self, points: int) -> "Field":
        return Field({**self.counts, points: self.counts.get(points, 0) + 1})

    def without(self, points: int) -> "Field":
        counts = {each: count - (each == points) for each, count in self.counts.items()}
        return Field({each: count for each, count in counts.items() if count})

    def share_beaten(self, points: int) -> int:
        """By one who is not of this field, which must not be empty. A tie counts half."""
        below = sum(count for each, count in self.counts.items() if each < points)
        halves = 2 * below + self.counts.get(points, 0)
        return (FULL_SCORE * halves + self.size) // (2 * self.size)


def day_score(ranked: Field, expert: int, points: int) -> int:
    """For one of the ranked. The expert counts among the others, so nobody is ever alone."""
    return ranked.without(points).joined_by(expert).share_beaten(points)


def week_score(day_scores: Iterable[int]) -> int:
    return sum(nlargest(BEST_DAYS, day_scores))
