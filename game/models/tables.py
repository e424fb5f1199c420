from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Block, Member
from game.engine.games import MODES, Game, Speed
from game.engine.live.clock import Timing
from game.engine.match import DEFAULT_LENGTH, Terms
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS
from game.models.codes import CODE_LENGTH, new_code
from game.wording.games import SPEEDS, house_rules, modes

QUICK_START_WITHIN = timedelta(seconds=10)  # for a table that quick play opens without gold


def heartbeat_interval() -> timedelta:
    """The network does not speed up with the clocks."""
    return timedelta(seconds=max(1, 3 * settings.TIME_SCALE))


def ping_interval() -> timedelta:
    """The longest that a socket is left quiet."""
    return 2 * heartbeat_interval()


def silence_limit() -> timedelta:
    """It leaves time for an answer that is slow, and for writing it down."""
    return ping_interval() + timedelta(seconds=4)


class Kind(models.TextChoices):
    PUBLIC = "public", _("Public")
    PRIVATE = "private", _("Private")
    PRACTICE = "practice", _("Solo")


class BotLevel(models.TextChoices):
    EASY = "easy", _("Beginner")
    MEDIUM = "medium", _("Medium")
    EXPERT = "expert", _("Expert")


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"  # The members may accept a rematch.
    CLOSED = "closed"


class TableQuerySet(models.QuerySet["Table"]):
    def public(self, status: Status) -> Self:
        return self.filter(status=status, kind=Kind.PUBLIC)

    def between_matches(self) -> Self:
        return self.filter(status__in=(Status.WAITING, Status.FINISHED))

    def best_for(self, member: Member, mode: str, stake: int = 0) -> Self:
        """Public tables with the usual rules, a free seat and somebody there, fullest first."""
        attended = Seat.objects.present().filter(table=OuterRef("pk"))
        blocks = Block.objects.filter(kind=Block.Kind.BLOCK)
        kept_apart = Seat.objects.filter(
            Q(member__in=blocks.filter(member=member).values("other"))
            | Q(member__in=blocks.filter(other=member).values("member"))
        )
        return (
            self.public(Status.WAITING)
            .filter(Exists(attended), mode=mode, stake=stake, options={}, speed="")
            .exclude(barred=member)
            .exclude(pk__in=kept_apart.values("table"))
            .alias(taken=Count("seats"), members=Count("seats__member"))
            .filter(taken__lt=MODES[mode].seats)
            .order_by("-members", "waiting_since", "pk")
        )


class Table(models.Model):
    """Where matches are played, one after another, under the same settings."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)

    # Labels come capitalised, since Django would turn a first i into I and not İ.
    mode = models.CharField(_("Game"), max_length=20, choices=modes, default=next(iter(MODES)))
    # These two hold only what differs from the game's own, so the usual rules are one value.
    options = models.JSONField(default=dict, blank=True)
    speed = models.CharField(_("Speed"), max_length=10, choices=SPEEDS, blank=True)
    length = models.PositiveSmallIntegerField(_("Deals"), default=DEFAULT_LENGTH)
    kind = models.CharField(_("Table"), max_length=10, choices=Kind, default=Kind.PUBLIC)
    stake = models.PositiveIntegerField(_("Stake"), default=0)
    bot_level = models.CharField(
        _("Bots"), max_length=10, choices=BotLevel, default=BotLevel.MEDIUM
    )
    spectators = models.BooleanField(_("Spectators may watch"), default=True)
    chosen_by = models.ForeignKey(  # whoever picked these settings in the form, if anyone did
        Member, models.SET_NULL, null=True, blank=True, related_name="chosen_tables"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    barred = models.ManyToManyField(Member, blank=True, related_name="+")  # removed by the host
    match = models.OneToOneField(  # the latest
        "game.Match", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    rematch_until = models.DateTimeField(null=True, blank=True)
    waiting_since = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(default=0)

    objects = TableQuerySet.as_manager()

    class Meta:
        # Closed tables pile up for ever; the lobby and the sweep reach the rest through this.
        indexes = (models.Index(fields=("status", "kind", "waiting_since"), name="table_in_use"),)
        constraints = (
            models.CheckConstraint(
                condition=Q(stake=0) | ~Q(kind=Kind.PRACTICE), name="practice_is_free"
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def game(self) -> Game:
        return replace(MODES[self.mode], **self.options)

    @property
    def speed_in_force(self) -> Speed:
        return Speed(self.speed or self.game.speeds[0])

    @property
    def house_rules(self) -> list[str]:
        """In words: how its rules and its clock differ from the usual."""
        return house_rules(self.game) + ([self.get_speed_display()] if self.speed else [])

    @property
    def terms(self) -> Terms:
        return Terms(self.game, self.length, self.stake)

    @property
    def rated(self) -> bool:
        return self.kind == Kind.PUBLIC and self.stake > 0

    @property
    def bots_allowed(self) -> bool:
        return self.stake <= HIGHEST_STAKE_WITH_BOTS

    @property
    def bot_level_in_force(self) -> BotLevel:
        """Where the site's gold is at stake, the host has no say."""
        return BotLevel.EXPERT if self.stake else BotLevel(self.bot_level)

    @property
    def timing(self) -> Timing:
        return Timing.of(self.speed_in_force, settings.TIME_SCALE)

    def free_positions(self) -> list[int]:
        taken = set(self.seats.values_list("position", flat=True))
        return [position for position in self.game.every_seat if position not in taken]


class SeatQuerySet(models.QuerySet["Seat"]):
    def of_members(self) -> Self:
        return self.filter(member__isnull=False)

    def silent_for(self, duration: timedelta) -> Self:
        return self.of_members().filter(seen_at__lt=timezone.now() - duration)

    def present(self) -> Self:
        return self.of_members().filter(seen_at__gte=timezone.now() - silence_limit())


class Seat(models.Model):
    """A place at a table while it is taken: by a member, or without one by a bot."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    # One to one, so the database itself keeps a member to one table at a time.
    member = models.OneToOneField(Member, models.PROTECT, null=True, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    wants_rematch = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("table", "position"), name="seat_taken_once"),
        )

    def __str__(self) -> str:
        return f"seat {self.position} at {self.table}"
