from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member
from game.engine.live.recording import record_of
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.records.record import Record
from game.engine.seats import SEATS
from game.models.codes import CODE_LENGTH, new_code
from game.times import from_millis

_state_decoder = msgspec.json.Decoder(LiveMatch)


class Match(models.Model):
    """The engine's state, with the hands and secrets in it, and when it next needs a look."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    table = models.ForeignKey("game.Table", models.PROTECT, related_name="matches")
    state_json = models.TextField(editable=False)
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # null once the match is finished
    alarm_at = models.DateTimeField(null=True)  # when the alarm that is on its way will ring
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.code

    @cached_property
    def state(self) -> LiveMatch:
        return _state_decoder.decode(self.state_json)

    def set_state(self, state: LiveMatch) -> None:
        self.state = state
        self.state_json = msgspec.json.encode(state).decode()
        due_at = state.due_at
        self.due_at = None if due_at is None else from_millis(due_at)

    def as_read(self) -> models.QuerySet["Match"]:
        """This row, unless another writer changes it. Call it before changing any field."""
        return Match.objects.filter(pk=self.pk, version=self.version, alarm_at=self.alarm_at)

    def record(self) -> Record:
        moves = self.moves.order_by("pk").values_list("deal_index", "seat", "text")
        return record_of(self.state, list(moves))

    def record_url(self) -> str:
        return reverse("record", args=[self.code])

    def names_by_seat(self) -> tuple[str | None, ...]:
        names = dict(self.players.values_list("seat", "member__username"))
        return tuple(map(names.get, SEATS))


class Player(models.Model):
    """A member who began a match in a seat. It stays when they leave the table."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match", "seat"), name="player_per_seat"),)

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.match}"


class Move(models.Model):
    """The move log, which is only appended to. A match's moves are in the order of their keys."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves")
    deal_index = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=10)
    source = models.CharField(max_length=10, choices={each.value: each.value for each in Source})
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.text}"
