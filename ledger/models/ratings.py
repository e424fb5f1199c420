import math
from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from ledger.relations import MOST_LIFT
from ledger.skill import NEWCOMER, PROVISIONAL_MATCHES, STARTING_RATING, Skill, limited


class Rating(models.Model):
    """A member's rating in one game, from their first rated match in it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=20)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    matches = models.PositiveIntegerField(default=0)  # rated ones, whoever they were against
    lift = models.FloatField(default=0)  # how much of `mu` was won from close company, or lost
    # These two follow from the rest, and are stored for the leaderboard's index.
    value = models.IntegerField(default=STARTING_RATING)
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "game"), name="rating_per_game"),)
        indexes = (
            models.Index(fields=("game", "provisional", "-value", "member"), name="by_rating"),
        )

    def __str__(self) -> str:
        return f"{self.value} in {self.game}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def matches_until_ranked(self) -> int:
        return max(0, PROVISIONAL_MATCHES - self.matches)

    def after_match(self, sure: Skill, whole: Skill, *, forfeited: bool) -> None:
        """`sure` follows from the results that can be believed, and `whole` from all of them."""
        self.move(sure.mu - self.mu)
        # Losses are limited too, or honest ratings would sink. To forfeit always costs.
        least = -math.inf if forfeited else min(0, -MOST_LIFT - self.lift)
        self.mu, self.sigma = limited(sure, whole, least, most=max(0, MOST_LIFT - self.lift))
        self.lift += self.mu - sure.mu
        self.value = round(self.mu)
        self.matches += 1
        self.provisional = self.matches_until_ranked > 0

    def move(self, points: float) -> None:
        """By points that do not come from close company."""
        self.mu += points
        self.value = round(self.mu)
        # Or one could lose to one's own accounts, recover elsewhere, and collect from them too.
        if self.lift < 0 < points:
            self.lift = min(0, self.lift + points)


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match_code = models.CharField(max_length=32)
    value = models.IntegerField()  # after the match
    change = models.IntegerField()
    provisional = models.BooleanField()
    counted = models.BooleanField(default=True)  # on the gold and wins boards
    board_gold = models.IntegerField(default=0)  # what the match added to the gold board
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match_code", "rating"), name="rated_once"),)
        # With the value, so that a long chart is drawn from the index alone.
        indexes = (models.Index(fields=("rating", "id", "value"), name="rating_history"),)

    def __str__(self) -> str:
        return f"{self.change:+} in {self.match_code}"


class Period(models.TextChoices):
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    EVER = "ever", _("All time")

    def current(self) -> str:
        return self.at(timezone.now())

    def at(self, moment: datetime) -> str:
        """Names the week or month that it then is in Istanbul. Weeks begin on Monday."""
        day = timezone.localdate(moment, timezone.get_default_timezone())
        return day.strftime({"week": "%G-W%V", "month": "%Y-%m", "ever": "ever"}[self.value])


class Tally(models.Model):
    """What a member's rated matches came to in one period, so that no board adds them up."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tallies", db_index=False)
    period = models.CharField(max_length=10)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    gold = models.BigIntegerField(default=0)  # prizes less stakes, as far as they count

    class Meta:
        verbose_name_plural = "tallies"
        constraints = (
            models.UniqueConstraint(fields=("member", "period"), name="tally_per_period"),
        )
        indexes = (
            models.Index(fields=("period", "-gold", "member"), name="by_gold"),
            models.Index(fields=("period", "-wins", "member"), name="by_wins"),
        )

    def __str__(self) -> str:
        return f"{self.wins} wins and {self.gold} gold in {self.period}"
