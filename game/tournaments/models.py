from datetime import timedelta
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.codes import CODE_LENGTH, new_code
from game.engine.tournament import MOST_PLAYERS
from game.engine.tournament.ranking import Score
from game.tables.models import ChosenRules, Seat, SeatQuerySet, Status

NAME_LENGTH = 60
MOST_OPEN = 5  # for one organiser
SETTINGS = (
    *("name", "starts_at", "mode", "options", "speed", "round_count", "deal_count"),
    *("places", "same_cards", "fixed_pairs", "break_minutes", "is_listed"),
)
LATE_FOR = timedelta(hours=1)  # how long the site's own evening waits for its first player
REMINDER_BEFORE = timedelta(minutes=5)


class Listable(models.Model):
    """What a member may put on the public list, under a name that they gave it."""

    name = models.CharField(_("Name"), max_length=NAME_LENGTH)  # blank once its author is gone
    named_by: "models.ForeignKey[Member | None, Member | None]"
    is_listed = models.BooleanField(_("List it for anyone to find"), default=False)
    kept_off_list = models.BooleanField(default=False)  # by staff, whatever the member chooses

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open(self) -> Self:
        return self.filter(finished_at=None)

    def evenings(self) -> Self:
        """The site's own."""
        return self.filter(day__isnull=False)

    def of(self, member: Member) -> Self:
        """Those that the member organises, has named or has joined."""
        joined = Entrant.objects.filter(member=member).values("tournament")
        return self.filter(Q(organiser=member) | Q(named_by=member) | Q(pk__in=joined))


class Tournament(ChosenRules, Listable):
    """An evening of rounds. Its row is the lock for its entrants, rounds and their scores."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    organiser = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="organised")
    named_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="named")

    # Only the site's own evening has a day. It has no organiser and no name, and starts by itself.
    day = models.DateField(null=True, blank=True, unique=True, editable=False)
    has_reminded = models.BooleanField(default=False)
    starts_at = models.DateTimeField(_("When"), null=True, blank=True)
    round_count = models.PositiveSmallIntegerField()
    deal_count = models.PositiveSmallIntegerField()  # in each round
    places = models.PositiveSmallIntegerField(default=MOST_PLAYERS)
    same_cards = models.BooleanField(_("Same cards at every table"), default=False)
    fixed_pairs = models.BooleanField(_("Fixed pairs"), default=False)
    break_minutes = models.PositiveSmallIntegerField(default=0)  # 0: the organiser starts rounds

    rounds_begun = models.PositiveSmallIntegerField(default=0)
    # The next round's tables, each with an entrant or null for every seat. Null until it is drawn.
    draw = models.JSONField(null=True, blank=True, editable=False)
    next_round_at = models.DateTimeField(null=True, blank=True)
    ends_early = models.BooleanField(default=False)  # with the round under way
    notice = models.TextField(blank=True)  # the organiser's latest line
    notice_deleted = models.BooleanField(default=False)  # by staff, who may restore it
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("rounds_begun",),
                condition=Q(day__isnull=False, rounds_begun=0, finished_at=None),
                name="one_evening_to_come",
            ),
        )

    def __str__(self) -> str:
        return self.name or (gettext("Evening tournament") if self.day else gettext("Tournament"))

    def get_absolute_url(self) -> str:
        return reverse("tournaments:page", args=[self.code])

    @property
    def last_round(self) -> int:
        return self.rounds_begun if self.ends_early else self.round_count

    @property
    def has_rounds_left(self) -> bool:
        return self.finished_at is None and self.rounds_begun < self.last_round

    @property
    def seconds_to_next_round(self) -> int | None:
        if self.next_round_at is None:
            return None
        return max(0, round((self.next_round_at - timezone.now()).total_seconds()))

    @property
    def is_far_off(self) -> bool:
        """Whether there is still time for a reminder."""
        if self.rounds_begun or self.finished_at or not self.starts_at:
            return False
        return self.starts_at - timezone.now() > REMINDER_BEFORE

    def seats_in_play(self) -> SeatQuerySet:
        """Of the members whose match in it is under way."""
        here = {"table__competition_url": self.get_absolute_url(), "table__status": Status.PLAYING}
        return Seat.objects.of_members().filter(**here)


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def playing(self) -> Self:
        return self.filter(state=Entrant.State.PLAYING)


class Entrant(models.Model):
    """One who has joined. Once they have had a seat the row stays, even if their account goes."""

    class State(models.TextChoices):
        PLAYING = "playing"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"
        REPLACED = "replaced"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="entered")
    # Once the account has gone: a number that all its entries share, so that a season adds them up.
    former_key = models.PositiveBigIntegerField(null=True)
    # What is ranked. A fixed pair shares it, and a substitute takes it over with its points.
    team = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    has_sat = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    # The team's, once the tournament has ended. Null for one who was replaced, or played no round.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.IntegerField(null=True)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("tournament", "member"), name="entered_once"),
        )

    def __str__(self) -> str:
        return self.member.username if self.member else gettext("Former member")

    @property
    def is_playing(self) -> bool:
        return self.state == self.State.PLAYING


class Round(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()  # from 1
    deals = models.OneToOneField("game.SharedDeals", models.PROTECT, null=True, related_name="+")
    counts = models.BooleanField(default=True)  # unless the tournament was ended in the middle
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("tournament", "number"), name="round_played_once"),
        )

    def __str__(self) -> str:
        return f"round {self.number} of {self.tournament}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:round", args=[self.tournament.code, self.number])


class RoundTable(models.Model):
    """One of a round's tables, with a copy of its score: standings need not read the matches."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()  # from 1
    match = models.OneToOneField("game.Match", models.PROTECT, related_name="+")
    seats = models.JSONField()  # an entrant's key for each, or null for a bot
    score_json = models.TextField(default="{}")
    is_over = models.BooleanField(default=False)

    match_code: str  # A scoreboard reads it along.

    def __str__(self) -> str:
        return f"table {self.number} in {self.round}"

    @cached_property
    def score(self) -> Score:
        return msgspec.json.decode(self.score_json, type=Score)

    def set_score(self, score: Score) -> None:
        self.score = score
        self.score_json = msgspec.json.encode(score).decode()
