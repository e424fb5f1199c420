from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member
from game.engine.live.clock import NEVER
from game.engine.live.recording import Result
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.seats import BySeat
from game.models.codes import CODE_LENGTH, new_code
from game.models.players import Player
from game.models.tables import Kind, Occasion
from game.models.times import from_millis
from ledger.models import RatingChange


class MatchQuerySet(models.QuerySet["Match"]):
    def running(self) -> Self:
        """But for solo matches that wait for their member, which may be for days."""
        waiting = Q(unwatched=True, table__kind=Kind.PRACTICE)
        return self.filter(due_at__lt=from_millis(NEVER)).exclude(waiting)

    def open_to(self, viewer: Member | AnonymousUser) -> Self:
        """Those of which the viewer may see every hand and secret."""
        return self.filter(finished_at__isnull=False).exclude(_hidden_from(viewer))

    def challenges(self) -> Self:
        """Those whose cards a link offers to anyone."""
        return self.open_to(AnonymousUser()).filter(table__kind=Kind.PRACTICE)

    def hidden_from(self, viewer: Member | AnonymousUser) -> Self:
        return self.filter(_hidden_from(viewer))


def _hidden_from(viewer: Member | AnonymousUser) -> Q:
    """Others have yet to play the same cards. A day's are shown to those who have finished it."""
    hidden = Q(table__deals__hidden_until__gt=timezone.now())
    if viewer.pk is None:
        return hidden
    finished = Player.objects.finished().filter(
        member=viewer.pk, match__table__occasion=Occasion.DAILY
    )
    return hidden & ~Q(table__deals__in=finished.values("match__table__deals"))


class Match(models.Model):
    """The engine's state, with the hands and secrets in it, and when it next needs a look."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    table = models.ForeignKey("game.Table", models.PROTECT, related_name="matches")
    state_json = models.TextField(editable=False)
    result_json = models.TextField(blank=True, editable=False)  # once the match is finished
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # null once the match has ended
    alarm_at = models.DateTimeField(null=True)  # when the alarm that is on its way will ring
    unwatched = models.BooleanField(default=False)  # as the state says, for queries
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    waited = models.PositiveIntegerField(null=True)  # seconds, by a public table for its players
    finished_at = models.DateTimeField(null=True)
    cancelled_at = models.DateTimeField(null=True)  # The state then stays as it was, unfinished.

    objects = MatchQuerySet.as_manager()

    decode_state = msgspec.json.Decoder(LiveMatch).decode
    decode_result = msgspec.json.Decoder(Result).decode

    class Meta:
        verbose_name_plural = "matches"
        permissions = (("cancel_match", "Can cancel a match"),)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @cached_property
    def state(self) -> LiveMatch:
        return Match.decode_state(self.state_json)

    def set_state(self, state: LiveMatch) -> None:
        self.state = state
        self.state_json = msgspec.json.encode(state).decode()
        self.unwatched, due_at = state.unwatched, state.due_at
        self.due_at = None if due_at is None else from_millis(due_at)

    @cached_property
    def result(self) -> Result:
        return Match.decode_result(self.result_json)

    def set_result(self, result: Result) -> None:
        self.result = result
        self.result_json = msgspec.json.encode(result).decode()

    def is_open_to(self, viewer: Member | AnonymousUser) -> bool:
        return Match.objects.open_to(viewer).contains(self)

    def named_record(self) -> dict[str, Any]:
        return self.record_naming({p.seat: p.name for p in self.players.select_related("member")})

    def record_naming(self, players: Mapping[int, str]) -> dict[str, Any]:
        """`players` has their names by seat. A bot has none."""
        names = list(map(players.get, range(len(self.result.standings.totals))))
        added = {"names": names, "date": self.finished_at, "totals": self.result.standings.totals}
        return {**msgspec.to_builtins(self.result.record), **msgspec.to_builtins(added)}

    def record_url(self) -> str:
        return reverse("record", args=[self.code])

    def challenge_url(self) -> str:
        return reverse("challenge", args=[self.code])

    def players_by_seat(self) -> BySeat[Player | None]:
        """None for a bot."""
        players = {player.seat: player for player in self.players.select_related("member")}
        return tuple(map(players.get, self.state.terms.game.every_seat))

    def rating_changes(self) -> dict[int, RatingChange]:
        """By member."""
        changes = RatingChange.objects.filter(match_code=self.code).select_related("rating")
        return {change.rating.member_id: change for change in changes}


class Move(models.Model):
    """A match's log, in the order of the keys. It goes into the result when the match ends."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves")
    deal_index = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=10)
    source = models.CharField(max_length=10, choices={each.value: each.value for each in Source})
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.text}"
