from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.pages.catalogue import Page
from game.pages.numbers import numbers
from game.wording.cards import Text


class Question(NamedTuple):
    anchor: str
    question: Text
    answer_format: Text
    rule: str = ""  # the anchor on the rules page that says more
    page: Page | None = None  # or another page that does

    @property
    def answer(self) -> str:
        return self.answer_format % numbers()


@dataclass(frozen=True, eq=False)
class Topic:
    position: int  # on the page
    anchor: str
    title: Text


# Those that several features add to.
PLAYING = Topic(10, "playing", _("Playing the game"))
WITH_OTHERS = Topic(40, "company", _("Playing with others"))
