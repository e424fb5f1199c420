from django.db import models
from django.utils import timezone

from accounts.models import Member
from ledger.skill import NEWCOMER, PROVISIONAL_MATCHES, STARTING_RATING, Skill


class Rating(models.Model):
    """A member's rating in one game, from their first rated match in it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=20)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    matches = models.PositiveIntegerField(default=0)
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

    def after_match(self, skill: Skill) -> None:
        self.mu, self.sigma = skill
        self.matches += 1
        self.value = round(self.mu)
        self.provisional = self.matches_until_ranked > 0


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match_code = models.CharField(max_length=32)
    value = models.IntegerField()  # after the match
    change = models.IntegerField()
    provisional = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match_code", "rating"), name="rated_once"),)
        # With the value, so that a long chart is drawn from the index alone.
        indexes = (models.Index(fields=("rating", "id", "value"), name="rating_history"),)

    def __str__(self) -> str:
        return f"{self.change:+} in {self.match_code}"
