"""The lessons, each read from its file in data/, and the order in which they are taught."""

from pathlib import Path
from typing import NamedTuple

import msgspec
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from game.engine.games import MODES, Game
from game.wording.cards import Text


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    en: str
    tr: str

    def __str__(self) -> str:
        return self.tr if get_language() == "tr" else self.en


class Answer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    choices: str = ""  # that it answers. Without any, it answers all that are left.
    right: bool = False
    judgement: bool = False  # It is wrong by the odds, so the expert must agree.
    then: str = ""  # the moves that follow
    to_the_end: bool = False  # Bots then finish the deal.
    say: Words
    mark: str = ""


class Step(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    deal: str = ""  # Without one, it goes on from the step before.
    dealer: int = 0
    before: str = ""  # the moves that lead to the question
    ask: Words
    mark: str = ""
    answers: tuple[Answer, ...]


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    mode: str
    title: Words
    steps: tuple[Step, ...]

    @property
    def game(self) -> Game:
        return MODES[self.mode]

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.name])


class Chapter(NamedTuple):
    """It ends in a match of its last lesson's game."""

    title: Text
    lessons: tuple[Lesson, ...]


def _read(name: str) -> Lesson:
    # Not NAME.toml, or the linter would take the lesson on ruffing for its settings.
    file = Path(__file__).with_name("data") / f"{name}.lesson.toml"
    return msgspec.convert({"name": name, **msgspec.toml.decode(file.read_bytes())}, Lesson)


def _chapter(title: Text, names: str) -> Chapter:
    return Chapter(title, tuple(map(_read, names.split())))


CHAPTERS = (
    _chapter(
        _("First steps"), "trick follow-suit raise ruff break-trumps count-a-hand choose-trumps"
    ),
    _chapter(_("Playing well"), "play-low draw-trumps cash-winners"),
    _chapter(_("Koz maça"), "exact-bid partner nil"),
    _chapter(_("Eşli ihaleli"), "open-hand"),
    _chapter(_("Gömmeli"), "bury"),
)
LESSONS = {lesson.name: lesson for chapter in CHAPTERS for lesson in chapter.lessons}
