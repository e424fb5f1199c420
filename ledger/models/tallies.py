from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member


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
