from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts import compiled
from accounts.models import Block, Member
from game.codes import CODE_LENGTH, new_code
from game.engine.games import MODES, Game, Speed
from game.engine.live.clock import Timing
from game.engine.match import DEFAULT_LENGTH, Terms
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS
from game.wording.games import SPEEDS, house_rules, modes

QUICK_START_WITHIN = timedelta(seconds=10)  # for a table that quick play opens without gold
GOLD_START_WITHIN = timedelta(seconds=20)  # and for gold, as far as bots play for it
MOST_UNFINISHED = 5  # of one member's solo matches, and as many of their challenges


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


class Competition(models.TextChoices):
    """Why the site seated a table itself. Nobody joins such a table, and it has one match."""

    DAILY = "daily", _("Daily match")
    CHALLENGE = "challenge", _("Challenge")
    TOURNAMENT = "tournament", _("Tournament")

    @property
    def table_kind(self) -> Kind:
        return Kind.PRIVATE if self is Competition.TOURNAMENT else Kind.PRACTICE


class BotLevel(models.TextChoices):
    EASY = "easy", _("Beginner")
    MEDIUM = "medium", _("Medium")
    EXPERT = "expert", _("Expert")


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"  # The members may accept a rematch.
    CLOSED = "closed"


def kept_apart_from(member: Member) -> models.QuerySet[Member]:
    """Those whom the member blocks, and those who block the member."""
    blocks = Block.objects.filter(kind=Block.Kind.BLOCK)
    return Member.objects.filter(
        pk__in=blocks.filter(member=member)
        .values("other")
        .union(blocks.filter(other=member).values("member"))
    )


class ChosenRules(models.Model):
    """A game with its house rules and its clock, as a host or an organiser has chosen them."""

    # Labels come capitalised, since Django would turn a first i into I and not İ.
    mode = models.CharField(_("Game"), max_length=20, choices=modes, default=next(iter(MODES)))
    # These two hold only what differs from the game's own, so the usual rules are one value.
    options = models.JSONField(default=dict, blank=True)
    speed = models.CharField(_("Speed"), max_length=10, choices=SPEEDS, blank=True)

    class Meta:
        abstract = True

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


class TableQuerySet(models.QuerySet["Table"]):
    def public(self, status: Status) -> Self:
        return self.filter(status=status, kind=Kind.PUBLIC)

    def between_matches(self) -> Self:
        return self.filter(status__in=(Status.WAITING, Status.FINISHED))

    def unfinished_alone_by(self, member: Member) -> Self:
        """The member's solo matches, of any competition, that they can go on with."""
        return self.filter(
            status=Status.PLAYING,
            kind=Kind.PRACTICE,
            match__players__member=member,
            match__players__quit_at=None,
        )

    def with_usual_rules(self) -> Self:
        return self.filter(options={}, speed="")

    def for_quick_play(self, mode: str, stake: int) -> Self:
        return self.with_usual_rules().filter(kind=Kind.PUBLIC, mode=mode, stake=stake)

    def welcoming(self, member: Member) -> Self:
        unwelcome = Seat.objects.filter(member__in=kept_apart_from(member))
        return self.exclude(barred=member).exclude(pk__in=unwelcome.values("table"))

    def best_for(self, member: Member, mode: str, stake: int, seats: int) -> Self:
        """For quick play: waiting tables with a free seat and somebody there, fullest first.

        No bots come to a table that was opened by hand, so where they could, it must be filled.
        """
        present = Seat.objects.present().filter(table=OuterRef("pk"))
        # A host who is away inviting friends should not come back to a match with strangers.
        by_hand = Q(Exists(present.filter(member=OuterRef("host"))))
        by_hand &= Q(taken=seats - 1) | Q(stake__gt=HIGHEST_STAKE_WITH_BOTS)
        return (
            self.for_quick_play(mode, stake)
            .filter(status=Status.WAITING)
            .welcoming(member)
            .alias(taken=Count("seats"), members=Count("seats__member"))
            .filter(Q(Exists(present), quick=True) | by_hand, taken__lt=seats)
            .order_by("-members", "waiting_since", "pk")
        )

    def with_a_bots_seat_for(self, member: Member, mode: str) -> Self:
        """For quick play: matches with somebody there."""
        here = Seat.objects.filter(table=OuterRef("pk"))
        return (
            self.for_quick_play(mode, stake=0)
            .filter(Exists(here.present()), Exists(here.filter(member=None)), status=Status.PLAYING)
            .welcoming(member)
            .exclude(match__players__member=member)
        )


class Table(ChosenRules):
    """Where matches are played, one after another, under the same settings."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)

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
    quick = models.BooleanField(default=False)  # opened by quick play
    competition = models.CharField(
        max_length=10, choices=Competition, blank=True, db_column="occasion"
    )
    # where its page leads back to
    competition_url = models.CharField(max_length=100, blank=True, db_column="occasion_url")
    deals = models.ForeignKey(  # in place of a fresh shuffle
        "game.SharedDeals", models.PROTECT, null=True, blank=True, related_name="tables"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    barred = models.ManyToManyField(Member, blank=True, related_name="+")  # removed by the host
    match = models.OneToOneField(  # the latest
        "game.Match", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    rematch_until = models.DateTimeField(null=True, blank=True)
    new_partners = models.BooleanField(default=False)  # at the rematch
    next_up = models.ManyToManyField(Member, blank=True, related_name="+")  # waiting for a seat
    starts_at = models.DateTimeField(null=True, blank=True)  # by itself, with bots
    moved_to = models.ForeignKey(  # the table that this one was merged into
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # At a solo table whose member waits for a table for gold meanwhile.
    awaited_stake = models.PositiveIntegerField(null=True, blank=True)
    called_until = models.DateTimeField(null=True, blank=True)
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
    def settings(self) -> dict[str, Any]:
        """What another table needs to play the same match against the same bots."""
        names = ("mode", "options", "speed", "length", "bot_level")
        return {name: getattr(self, name) for name in names}

    @property
    def calls_back(self) -> bool:
        """Whether one who waits here may practise meanwhile: quick play can find its like again."""
        return self.rated and not self.options and not self.speed

    @property
    def terms(self) -> Terms:
        return Terms(self.game, self.length, self.stake)

    @property
    def is_daily(self) -> bool:
        return self.competition == Competition.DAILY

    @property
    def rated(self) -> bool:
        return self.kind == Kind.PUBLIC and self.stake > 0

    @property
    def bots_allowed(self) -> bool:
        return self.stake <= HIGHEST_STAKE_WITH_BOTS

    @property
    def counts_down(self) -> bool:
        """Whether bots will take the free seats without being asked."""
        return self.quick and self.status == Status.WAITING and self.bots_allowed

    @property
    def bot_level_in_force(self) -> BotLevel:
        """Where the site's gold is at stake, the host has no say."""
        return BotLevel.EXPERT if self.stake else BotLevel(self.bot_level)

    @property
    def timing(self) -> Timing:
        timing = Timing.of(self.speed_in_force, settings.TIME_SCALE)
        # The moment at which a member fell silent is known no better, however fast the clocks.
        blur = (ping_interval() + heartbeat_interval()) // timedelta(milliseconds=1)
        timing = replace(timing, together=max(timing.together, blur))
        if self.is_daily:  # There is more to read after each deal.
            return replace(timing, deal_pause=4 * timing.deal_pause)
        return timing

    @property
    def holds_its_players(self) -> bool:
        """Whether going means leaving a match. A solo one is only put down."""
        return self.status == Status.PLAYING and self.kind != Kind.PRACTICE

    @property
    def takes_newcomers(self) -> bool:
        return self.status != Status.CLOSED and self.kind != Kind.PRACTICE and not self.competition

    @property
    def is_practice(self) -> bool:
        """Solo, and no competition. Only there are moves taken back."""
        return self.kind == Kind.PRACTICE and not self.competition

    @property
    def gives_hints(self) -> bool:
        """A challenge does too, and its page says who took them."""
        return self.kind == Kind.PRACTICE and not self.is_daily

    def after_merges(self) -> "Table":
        return self.moved_to.after_merges() if self.moved_to else self

    def free_positions(self) -> list[int]:
        taken = set(self.seats.values_list("position", flat=True))
        return [position for position in self.game.every_seat if position not in taken]

    def seats_on_offer(self, seats: Iterable["Seat"]) -> list[int]:
        """Where a newcomer could sit now: in the free seats, and then in bots'.

        At a host's own table for pairs, the seat opposite the host comes first.
        """
        members = {seat.position: seat.member_id for seat in seats}
        free = [position for position in self.game.every_seat if position not in members]
        bots = sorted(position for position, member in members.items() if member is None)
        if not self.quick and self.game.partners:
            hosts = [self.game.side_of(at) for at, each in members.items() if each == self.host_id]
            for positions in (free, bots):
                positions.sort(key=lambda position: self.game.side_of(position) not in hosts)
        if self.status == Status.WAITING and self.match_id is None:
            return free  # Any bot here is one that the host asked for.
        if not self.takes_newcomers:
            return []
        if self.status == Status.PLAYING:
            return bots if self.kind == Kind.PUBLIC and not self.stake else []
        return free + bots

    def has_room_next_match(self, seats: Iterable["Seat"]) -> bool:
        members = sum(seat.member_id is not None for seat in seats)
        return self.takes_newcomers and members < self.game.seats

    def starts_by_itself(self, seats: Collection["Seat"]) -> bool:
        """A public table: when its time comes, or once a member has filled it and all are there."""
        if self.kind != Kind.PUBLIC or self.status != Status.WAITING:
            return False
        if self.counts_down and self.starts_at and self.starts_at <= timezone.now():
            return True
        return (
            len(seats) == self.game.seats
            and max(seats, key=lambda seat: seat.pk).member_id is not None
            and all(seat.is_present for seat in seats if seat.member_id)
        )

    def would_stake_the_absent(self, seats: Iterable["Seat"]) -> bool:
        return bool(self.stake) and any(seat.member_id and not seat.is_present for seat in seats)


class SeatQuerySet(models.QuerySet["Seat"]):
    def of_members(self) -> Self:
        return self.filter(member__isnull=False)

    def of_people(self) -> Self:
        """Without programs, which neither host a table nor decide what it does next."""
        return self.filter(member__is_bot_account=False)

    def silent_for(self, duration: timedelta) -> Self:
        return self.of_members().filter(seen_at__lt=compiled.now() - duration)

    def in_use(self) -> Self:
        """Without those whose match is over, and whose member wants no other."""
        is_open = Q(table__status__in=(Status.WAITING, Status.PLAYING))
        return self.filter(is_open | Q(wants_rematch=True))

    def not_kept(self) -> Self:
        return self.exclude(kept_until__gt=compiled.now())

    def present(self) -> Self:
        return self.of_members().filter(seen_at__gte=compiled.now() - silence_limit())


class Seat(models.Model):
    """A place at a table while it is taken: by a member, or without one by a bot."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    # One to one, so the database itself keeps a member to one table at a time.
    member = models.OneToOneField(Member, models.PROTECT, null=True, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    wants_rematch = models.BooleanField(default=False)
    absent = models.BooleanField(default=False)  # as the others at a waiting table were last told
    waits_until = models.DateTimeField(null=True, blank=True)  # for people, at quick play's table
    kept_until = models.DateTimeField(null=True, blank=True)  # while its guest signs up

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("table", "position"), name="seat_taken_once"),
        )

    def __str__(self) -> str:
        return f"seat {self.position} at {self.table}"

    @property
    def is_kept(self) -> bool:
        return self.kept_until is not None and self.kept_until > timezone.now()

    @property
    def is_present(self) -> bool:
        return self.member_id is not None and self.seen_at >= timezone.now() - silence_limit()


@compiled.objects
def seats_at_all(tables: Collection[Table]) -> models.QuerySet[Seat]:
    return Seat.objects.filter(table__among=tables)


class Queue(models.Model):
    """A row to lock, so that those who ask quick play for the same table are seated in turn."""

    mode = models.CharField(max_length=20)
    stake = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("mode", "stake"), name="one_queue_a_kind"),)

    def __str__(self) -> str:
        return f"{self.mode} for {self.stake}"
