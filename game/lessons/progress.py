"""Which lessons somebody has finished. A visitor's are kept in the session until they log in."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import compiled
from accounts.models import Member
from game.lessons import actions
from game.lessons.catalogue import CHAPTERS, LESSONS, Lesson
from game.lessons.models import FinishedLesson
from game.matches.models import Player

_KEY = "finished_lessons"


def finished(request: HttpRequest) -> set[str]:
    if request.user.is_authenticated:
        return finished_by(request.user)
    return set(request.session.get(_KEY, ()))


def finished_by(member: Member) -> set[str]:
    return {name for (name,) in _finished_by(member)}


@compiled.rows
def _finished_by(member: Member) -> QuerySet[FinishedLesson, Any]:
    return FinishedLesson.objects.filter(member=member).values_list("name")


@compiled.rows
def _has_played(member: Member) -> QuerySet[Player, Any]:
    return Player.objects.filter(member=member).values_list("pk")[:1]


def finish(request: HttpRequest, lesson: Lesson) -> None:
    if request.user.is_authenticated:
        actions.finish(request.user, [lesson.name])
    else:
        request.session[_KEY] = sorted(finished(request) | {lesson.name})


def hand_over(request: HttpRequest, member: Member) -> None:
    if names := request.session.pop(_KEY, None):
        actions.finish(member, names)


class Course:
    """The reader's progress, for templates. It asks the database only when it is used."""

    chapters = CHAPTERS

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def finished(self) -> set[str]:
        return finished(self._request)

    @property
    def up_next(self) -> Lesson | None:
        return next((each for name, each in LESSONS.items() if name not in self.finished), None)

    @property
    def is_due(self) -> bool:
        """Whether the reader has neither played a match nor taken the first steps."""
        user = self._request.user
        if user.is_authenticated and _has_played(user):
            return False
        return self.up_next in CHAPTERS[0].lessons


def course(request: HttpRequest) -> dict[str, Course]:
    return {"course": Course(request)}
