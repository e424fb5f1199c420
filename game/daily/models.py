"""A day's match in one game, each member's try at it, and what the tries add up to."""

from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Self, cast

import msgspec
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member
from game.engine import daily
from game.engine.daily import Field
from game.engine.games import MODES
from game.engine.live.recording import Result
from game.engine.match import Terms
from game.wording.games import modes
from ledger.leaderboards import Board

ONE_DAY = timedelta(days=1)


def today() -> date:
    """In Istanbul."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time.min, timezone.get_default_timezone())


def monday_of(day: date) -> date:
    return day - day.weekday() * ONE_DAY


class DailyMatch(models.Model):
    day = models.DateField()
    mode = models.CharField(max_length=20, choices=modes)
    deals = models.OneToOneField("game.SharedDeals", models.PROTECT, related_name="+")
    # What experts made of the cards. They play once somebody else does.
    expert_json = models.TextField(blank=True, editable=False)
    results = models.PositiveIntegerField(default=0)  # ranked ones
    tallied = models.PositiveIntegerField(default=0)  # how many of them the week's table holds

    class Meta:
        verbose_name_plural = "daily matches"
        constraints = (models.UniqueConstraint(fields=("day", "mode"), name="one_match_a_day"),)

    def __str__(self) -> str:
        return f"{self.mode} of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.day, self.mode])

    @property
    def terms(self) -> Terms:
        return Terms(MODES[self.mode], daily.LENGTH)

    @property
    def is_over(self) -> bool:
        return self.day < today()

    @cached_property
    def expert(self) -> Result | None:
        return msgspec.json.decode(self.expert_json, type=Result) if self.expert_json else None

    @property
    def expert_points(self) -> int | None:
        return self.expert.standings.totals[daily.SEAT] if self.expert else None

    @cached_property
    def field(self) -> Field:
        counts = self.attempts.on_the_board().values_list("points").annotate(n=Count("*"))
        return Field(dict(counts))

    def score_of(self, points: int) -> int | None:
        """For one who is on the board. None until the expert has played."""
        expert = self.expert_points
        return None if expert is None else daily.day_score(self.field, expert, points)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def not_cancelled(self) -> Self:
        return self.filter(match__cancelled_at=None)

    def ranked(self) -> Self:
        return self.filter(ranked=True)

    def on_the_board(self) -> Self:
        """Without those who are on no board, such as the banned."""
        return cast(Self, Board(self.ranked(), "points").entrants)

    def best_first(self) -> Self:
        return self.order_by("-points", "member")


class Attempt(models.Model):
    """A member's one try."""

    daily = models.ForeignKey(DailyMatch, models.CASCADE, related_name="attempts")
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="daily_attempts", db_index=False
    )
    match = models.OneToOneField("game.Match", models.CASCADE, related_name="daily_attempt")

    # The rest is set when the match is finished.
    points = models.IntegerField(null=True)
    ranked = models.BooleanField(default=False)  # if that was before the day's end
    streak = models.PositiveIntegerField(default=0)  # days in a row, up to this one, in any game

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "daily"), name="one_try"),)
        indexes = (
            models.Index(
                fields=("daily", "-points", "member"), condition=Q(ranked=True), name="days_board"
            ),
        )

    def __str__(self) -> str:
        return f"{self.member} in {self.daily}"

    @property
    def finished(self) -> bool:
        return self.points is not None

    @cached_property
    def has_rank(self) -> bool:
        """Not while staff have taken its member off the boards."""
        reputation = getattr(self.member, "reputation", None)
        return self.ranked and not (reputation and reputation.off_boards)


class DealCount(models.Model):
    """How many ranked players made so many points in one deal, so that no page counts them."""

    daily = models.ForeignKey(DailyMatch, models.CASCADE, related_name="counts", db_index=False)
    deal_index = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    players = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("daily", "deal_index", "points"), name="one_count"),
        )

    def __str__(self) -> str:
        return f"{self.players} made {self.points}"


class WeekScore(models.Model):
    """A member's best days of a week in one game, added up."""

    monday = models.DateField()
    mode = models.CharField(max_length=20)
    member = models.ForeignKey(Member, models.CASCADE, related_name="week_scores", db_index=False)
    score = models.PositiveIntegerField()
    matches = models.PositiveSmallIntegerField()  # whether they count or not

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("member", "monday", "mode"), name="one_score_a_week"),
        )
        indexes = (models.Index(fields=("monday", "mode", "-score", "member"), name="weeks_board"),)

    def __str__(self) -> str:
        return f"{self.member} in {self.mode}, from {self.monday}"
