"""The search for accounts that lose on purpose, and the cases that it brings to staff."""

from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.matches.models import Player
from game.moderation.models import Report


class Screening(models.Model):
    """A match for gold that has yet to be looked at."""

    match = models.OneToOneField("game.Match", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.match)


class Way(models.TextChoices):
    """In which a match was given away."""

    BIDS = "bids", _("Bid far beyond the hand")
    CARDS = "cards", _("Played worse than chance")
    LOWEST = "lowest", _("Always played the lowest card")
    LEFT = "left", _("Left or surrendered")
    IDLE = "idle", _("Let the clock play")


class Thrown(NamedTuple):
    """`deal` and `move` count from 0, as in the record."""

    deal: int
    move: int
    made: str
    better: str
    loss: int  # expected points


class Inspection(models.Model):
    """The expert's look at whether a seat tried to win."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="inspection")
    done = models.BooleanField(default=False)
    way = models.CharField(max_length=10, choices=Way, blank=True)  # blank for a seat that tried
    moves = models.JSONField(default=list)  # the costliest, each a `Thrown` as an object
    # Standard deviations by which its cards were worse than chance, if they were looked at.
    against_chance = models.FloatField(null=True)

    class Meta:
        indexes = (models.Index(fields=("id",), condition=Q(done=False), name="inspections_to_do"),)

    def __str__(self) -> str:
        return str(self.player)


class Ring(models.Model):
    """The evidence of a report about farming: the seats that gave matches away, and that won."""

    report = models.OneToOneField(Report, models.CASCADE, related_name="ring")
    suspects = models.ManyToManyField(Player, related_name="rings")

    def __str__(self) -> str:
        return str(self.report)

    def get_absolute_url(self) -> str:
        return reverse("farming:ring", args=[self.pk])

    def players(self) -> models.QuerySet[Player]:
        """Everyone who sat in its matches, the victims too."""
        return Player.objects.filter(match__in=self.suspects.values("match"))

    def members(self) -> models.QuerySet[Member]:
        return Member.objects.filter(pk__in=self.players().values("member")).order_by("pk")

    def summary(self) -> dict[str, int]:
        return self.suspects.aggregate(
            matches=models.Count("match", distinct=True),
            accounts=models.Count("member", distinct=True),
            gold=models.Sum("gold", filter=Q(gold__gt=0), default=0),
        )
