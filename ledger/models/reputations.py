"""Who has played with whom, so that settling a match reads no history."""

from django.db import models
from django.utils import timezone

from accounts.models import Member
from ledger.relations import DAILY_GOLD_FROM_BOTS


class Reputation(models.Model):
    """What the boards know of a member, over all games."""

    member = models.OneToOneField(
        Member, models.CASCADE, primary_key=True, related_name="reputation"
    )
    matches = models.PositiveIntegerField(default=0)  # rated ones
    established = models.BooleanField(default=False)
    off_boards = models.BooleanField(default=False)  # by staff
    # Won from bots, less what was lost to them, on the latest day that they played.
    gold_from_bots = models.BigIntegerField(default=0)
    played_on = models.DateField(null=True)

    class Meta:
        indexes = (
            models.Index(
                fields=("member",), condition=models.Q(off_boards=True), name="off_the_boards"
            ),
        )

    def __str__(self) -> str:
        return f"{self.matches} rated matches"

    def take_from_bots(self, gold: int) -> int:
        """As much of it as counts on the gold board today."""
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        before = self.gold_from_bots if self.played_on == today else 0
        self.gold_from_bots, self.played_on = before + gold, today
        return min(before + gold, DAILY_GOLD_FROM_BOTS) - min(before, DAILY_GOLD_FROM_BOTS)


class Acquaintance(models.Model):
    """Two members who have shared rated matches. Each has a row about the other."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="acquaintances", db_index=False)
    other = models.ForeignKey(Member, models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "other"), name="acquainted_once"),)

    def __str__(self) -> str:
        return f"{self.matches} matches together"
