from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.engine.live.recording import record_of
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.records.record import Record
from game.engine.seats import SEATS, BySeat
from game.models.codes import CODE_LENGTH, new_code
from game.models.players import Player
from game.models.times import from_millis
from ledger.models import RatingChange

_state_decoder = msgspec.json.Decoder(LiveMatch)


class Match(models.Model):
    """The engine's state, with the hands and secrets in it, and when it next needs a look."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    table = models.ForeignKey("game.Table", models.PROTECT, related_name="matches")
    state_json = models.TextField(editable=False)
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # null once the match has ended
    alarm_at = models.DateTimeField(null=True)  # when the alarm that is on its way will ring
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    cancelled_at = models.DateTimeField(null=True)  # The state then stays as it was, unfinished.

    class Meta:
        verbose_name_plural = "matches"
        permissions = (("cancel_match", "Can cancel a match"),)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @cached_property
    def state(self) -> LiveMatch:
        return _state_decoder.decode(self.state_json)

    def set_state(self, state: LiveMatch) -> None:
        self.state = state
        self.state_json = msgspec.json.encode(state).decode()
        due_at = state.due_at
        self.due_at = None if due_at is None else from_millis(due_at)

    def record(self) -> Record:
        moves = self.moves.order_by("pk").values_list("deal_index", "seat", "text")
        return record_of(self.state, list(moves))

    def sources(self) -> list[list[str]]:
        """Who made each move of each deal: the member, a bot or the clock."""
        sources: list[list[str]] = [[] for _ in self.state.secrets]
        for deal_index, source in self.moves.order_by("pk").values_list("deal_index", "source"):
            sources[deal_index].append(source)
        return sources

    def named_record(self) -> dict[str, Any]:
        names = [player.name if player else None for player in self.players_by_seat()]
        return {**msgspec.to_builtins(self.record()), "names": names}

    def record_url(self) -> str:
        return reverse("record", args=[self.code])

    def players_by_seat(self) -> BySeat[Player | None]:
        """None for a bot."""
        players = {player.seat: player for player in self.players.select_related("member")}
        return tuple(map(players.get, SEATS))

    def rating_changes(self) -> dict[int, RatingChange]:
        """By member."""
        changes = RatingChange.objects.filter(match_code=self.code).select_related("rating")
        return {change.rating.member_id: change for change in changes}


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
