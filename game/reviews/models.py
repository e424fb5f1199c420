from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Member


class ReviewQuerySet(models.QuerySet["Review"]):
    def under_way(self) -> Self:
        return self.filter(state=Review.State.UNDER_WAY)

    def to_explain(self) -> Self:
        return self.filter(lacks_reasons=True, state=Review.State.DONE)


class Review(models.Model):
    """The expert's look at one member's decisions in a finished match."""

    class State(models.TextChoices):
        UNDER_WAY = "under_way"
        DONE = "done"
        FAILED = "failed"

    match = models.ForeignKey("game.Match", models.CASCADE, related_name="reviews", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="reviews")
    seat = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.UNDER_WAY)
    decisions = models.PositiveSmallIntegerField()
    deals = models.PositiveSmallIntegerField(default=1)  # in which they made one
    reviewed = models.PositiveSmallIntegerField(default=0)  # how many of them, from the first
    # Each has `deal` and `move`, which count from 0 as in the record, an `advice.Mistake`,
    # and the coach's `why`.
    mistakes = models.JSONField(default=list)
    lacks_reasons = models.BooleanField(default=False)  # An earlier release made it.
    requested_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(default=timezone.now)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("match", "member"), name="review_per_member"),
        )
        indexes = (
            models.Index(
                fields=("worked_at",), condition=models.Q(state="under_way"), name="reviews_to_do"
            ),
            models.Index(
                fields=("id",), condition=models.Q(lacks_reasons=True), name="reviews_to_explain"
            ),
        )

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.match}"
