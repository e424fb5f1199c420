from typing import NamedTuple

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


class Topic(NamedTuple):
    anchor: str
    title: Text
    questions: tuple[Question, ...]
