"""The titles, which go by fixed levels of the figure."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from game.skill.scale import EASY, EXPERT
from game.wording.cards import Text


class Title(NamedTuple):
    level: int
    name: Text


TITLES = (
    Title(0, pgettext_lazy("title", "Novice")),
    Title(EASY, pgettext_lazy("title", "Apprentice")),
    Title(60, pgettext_lazy("title", "Journeyman")),
    Title(75, pgettext_lazy("title", "Craftsman")),
    Title(EXPERT, pgettext_lazy("title", "Master")),
)


def title_at(figure: float) -> Title:
    return [title for title in TITLES if title.level <= figure][-1]


def title_after(figure: float) -> Title | None:
    return next((title for title in TITLES if title.level > figure), None)
