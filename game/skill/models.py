from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import compiled
from accounts.models import Member
from game.matches.models import Player
from game.moderation.models import Report
from game.skill.copying import Likeness
from ledger.leaderboards import Board
from ledger.models import Period

LATE_AFTER = timedelta(seconds=10)


class Stage(models.TextChoices):
    """Of a judgement, in their order."""

    WAITING = "waiting"
    JUDGED = "judged"  # It stays so, and out of every figure, while others may yet get its cards.
    WATCHED = "watched"  # to be compared with the expert's own choices
    DONE = "done"


_PUBLIC = (Stage.WATCHED, Stage.DONE)


class Verdict(models.TextChoices):
    UNLUCKY = "unlucky", _("The cards were bad, and you played well.")
    WASTEFUL = "wasteful", _("The cards were good, but your choices cost you.")


class JudgementQuerySet(models.QuerySet["Judgement"]):
    def at(self, stage: Stage) -> Self:
        # The first condition lets SQLite see that the partial index applies.
        return self.filter(~Q(stage=Stage.DONE), stage=stage)

    def late(self) -> Self:
        return self.at(Stage.WAITING).filter(finished_at__lt=compiled.now() - LATE_AFTER)

    def counted(self) -> Self:
        """Those that a member's figures are made of, from the latest."""
        return self.filter(counts=True, stage__in=_PUBLIC).order_by("-finished_at", "-pk")

    def as_evidence(self) -> Self:
        return self.annotate(code=F("player__match__code")).order_by("-finished_at")


class Judgement(models.Model):
    """How one member played one match. The rows that wait are the judge's queue."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="judgement"
    )
    mode = models.CharField(max_length=20)
    finished_at = models.DateTimeField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)

    # The judge sets the rest, since a match's last move may take no member's lock.
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="judgements", db_index=False
    )
    judge = models.CharField(max_length=20, blank=True)  # blank too if it failed
    counts = models.BooleanField(default=False)
    figure = models.FloatField(null=True)
    losses = models.JSONField(default=list)  # a `scale.Losses`
    costliest = models.JSONField(null=True)  # a `judge.Costliest`, as an object
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)

    # The luck of the deal
    deals = models.PositiveSmallIntegerField(default=0)
    par = models.IntegerField(default=0)
    par_lead = models.FloatField(default=0)  # over the mean of the other sides
    aces = models.PositiveSmallIntegerField(default=0)
    long_suits = models.PositiveSmallIntegerField(default=0)  # hands with one

    # Only of a member whose figure is near the expert's
    close_calls = models.PositiveSmallIntegerField(null=True)
    agreed = models.PositiveSmallIntegerField(default=0)
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="judgements")

    objects = JudgementQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(
                fields=("stage", "finished_at"),
                condition=~Q(stage="done"),
                name="judgements_to_do",
            ),
            models.Index(fields=("member", "mode", "finished_at"), name="judgements_in_order"),
        )

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_public(self) -> bool:
        return self.figure is not None and self.stage in _PUBLIC

    @property
    def likeness(self) -> Likeness:
        return Likeness(self.close_calls or 0, self.agreed)


class Standing(models.Model):
    """A member's figure in one mode, for all time or in a month, so that no board adds it up."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="standings", db_index=False)
    mode = models.CharField(max_length=20)
    period = models.CharField(max_length=10)  # as `Period` names it
    figure = models.FloatField()
    matches = models.PositiveIntegerField()
    listed = models.BooleanField()  # with enough matches, and no guest
    awaits_trophies = models.BooleanField()  # of a month, until they are given
    trophy = models.PositiveSmallIntegerField(null=True)  # the place

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("member", "mode", "period"), name="one_standing"),
        )
        indexes = (
            models.Index(fields=("mode", "period", "listed", "-figure", "member"), name="by_skill"),
            models.Index(
                fields=("period", "mode"), condition=Q(awaits_trophies=True), name="open_months"
            ),
        )

    def __str__(self) -> str:
        return f"{self.figure} in {self.mode}, {self.period}"

    @classmethod
    def board(cls, mode: str, period: str) -> Board:
        return Board(cls.objects.filter(mode=mode, period=period, listed__in=[True]), "figure")

    @classmethod
    def last_months_winners(cls, mode: str) -> models.QuerySet[Self]:
        today = timezone.localtime(timezone=timezone.get_default_timezone())
        board = cls.board(mode, Period.MONTH.at(today - timedelta(days=today.day)))
        return board.entrants.exclude(trophy=None).select_related("member").order_by("trophy", "pk")
