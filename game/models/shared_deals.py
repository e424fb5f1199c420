from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

from game.engine import shuffle

UNTIL_REVEALED = datetime(9000, 1, 1, tzinfo=UTC)


class SharedDeals(models.Model):
    """Cards that several matches play: a day's, a round's, or those of a match that is offered."""

    secrets = models.JSONField(editable=False)  # one for each deal
    salts = models.JSONField(editable=False)  # by seat
    hidden_until = models.DateTimeField(default=timezone.now)
    copied_from = models.OneToOneField(
        "game.Match", models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        verbose_name_plural = "shared deals"

    def __str__(self) -> str:
        return f"shared deals {self.pk}"

    @property
    def commitments(self) -> list[str]:
        return list(map(shuffle.commitment, self.secrets))

    @property
    def is_hidden(self) -> bool:
        return timezone.now() < self.hidden_until


class Answer(models.Model):
    """What a bot did in a position of shared deals. The first answer stands for everyone."""

    deals = models.ForeignKey(SharedDeals, models.CASCADE, related_name="answers", db_index=False)
    position = models.CharField(max_length=32)  # a digest of what the bot had seen
    move = models.CharField(max_length=10)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("deals", "position"), name="one_answer"),)

    def __str__(self) -> str:
        return self.move
