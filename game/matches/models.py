"""A match, who played it, its moves, and the cards that several matches share."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, Self

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Count, Exists, Min, OuterRef, Q, Sum
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game.codes import CODE_LENGTH, new_code
from game.engine import shuffle, standings
from game.engine.live.clock import AT_LEISURE, NEVER
from game.engine.live.recording import Result
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.seats import BySeat
from game.tables.models import Competition, Kind, Table
from game.times import from_millis
from game.wording.names import DELETED, seat_names
from ledger.models import RatingChange

UNTIL_REVEALED = datetime(9000, 1, 1, tzinfo=UTC)
_HAD_HELP = Q(took_hints=True) | Q(took_back=True)


class PlayerQuerySet(models.QuerySet["Player"]):
    def finished(self) -> Self:
        return self.filter(place__isnull=False)

    def with_help(self) -> Self:
        return self.filter(_HAD_HELP)

    def visible_to(self, viewer_id: int | None) -> Self:
        """A match that was not public is listed only for those who sat there."""
        return self.filter(_is_public_or_played_by(viewer_id))

    def known_to(self, viewer_id: int | None) -> Self:
        """How a match went tells how the cards lie, so it is kept from all who may yet get them."""
        hidden = Table.objects.filter(
            matches=OuterRef("match"), deals__hidden_until__gt=timezone.now()
        )
        return self.filter(_is_public_or_played_by(viewer_id) | ~Exists(hidden))

    def first_tries_at(self, offered_id: int) -> Self:
        """Of each member who took up a match's challenge, but for the one who made it."""
        tries = Player.objects.filter(match__table__deals__copied_from=offered_id)
        makers = Player.objects.filter(match=offered_id, member__isnull=False).values("member")
        firsts = tries.values("member").annotate(first=Min("pk")).values("first")
        return self.filter(pk__in=firsts, member__isnull=False).exclude(member__in=makers)

    def career(self) -> dict[str, int]:
        """To leave a solo match lets nobody down, so only those `in_company` can be `completed`."""
        in_company = ~Q(kind=Kind.PRACTICE)
        counted = self.finished().exclude(_HAD_HELP)
        return counted.aggregate(
            matches=Count("pk"),
            wins=Count("pk", filter=Q(place=1, forfeited=False)),
            in_company=Count("pk", filter=in_company),
            completed=Count("pk", filter=in_company & Q(quit_at=None)),
            bids=Coalesce(Sum("contracts"), 0),
            bids_made=Coalesce(Sum("contracts_made"), 0),
        )


def minutes_to_wait(member: Member) -> int:
    """Until the member may join a rated match, for having quit others."""
    quits = [each.quit_at for each in _recent_quits(member) if each.quit_at]
    if not (wait := standings.minutes_to_wait(len(quits))):
        return 0
    return max(0, wait - (timezone.now() - max(quits)) // timedelta(minutes=1))


@compiled.objects
def _recent_quits(member: Member) -> models.QuerySet["Player"]:
    return Player.objects.only("quit_at").filter(
        member=member,
        quit_at__gt=compiled.now() - timedelta(days=standings.QUITS_COUNT_FOR_DAYS),
        kind=Kind.PUBLIC,
        match__table__stake__gt=0,
        match__cancelled_at=None,
    )


def _is_public_or_played_by(member_id: int | None) -> Q:
    public = Q(kind=Kind.PUBLIC)
    if member_id is None:
        return public
    return public | Q(Exists(Player.objects.filter(match=OuterRef("match"), member=member_id)))


class Player(models.Model):
    """A member who began a match in a seat. It stays when they leave the table, or the site."""

    match = models.ForeignKey("game.Match", models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="played", db_index=False
    )
    # The table's, copied so that a profile adds up and filters a long career without a join.
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PUBLIC)
    quit_at = models.DateTimeField(null=True)  # by leaving, or by a surrender that forfeits
    took_hints = models.BooleanField(null=True)  # null for a match from before this was noted
    took_back = models.BooleanField(default=False, db_default=False)  # a move, in practice

    # The rest is set when the match is finished.
    place = models.PositiveSmallIntegerField(null=True)
    forfeited = models.BooleanField(default=False)
    points = models.IntegerField(null=True)
    gold = models.IntegerField(null=True)  # the prize less the stake
    contracts = models.PositiveSmallIntegerField(default=0)
    contracts_made = models.PositiveSmallIntegerField(default=0)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match", "seat"), name="player_per_seat"),)
        indexes = (
            models.Index(fields=("member", "id"), name="career"),
            models.Index(
                fields=("member", "quit_at"), condition=Q(quit_at__isnull=False), name="quits"
            ),
        )

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.match}"

    @property
    def name(self) -> str:
        return self.member.username if self.member else DELETED

    @property
    def had_help(self) -> bool:
        """Such a match counts for nothing."""
        return bool(self.took_hints) or self.took_back

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.forfeited


class MatchQuerySet(models.QuerySet["Match"]):
    def running(self) -> Self:
        """But for solo matches that wait for their member, which may be for days."""
        waiting = Q(unwatched=True, table__kind=Kind.PRACTICE)
        return self.filter(due_at__lt=from_millis(NEVER)).exclude(waiting)

    def at_leisure(self) -> Self:
        """Those whose member is to move, with no clock."""
        return self.filter(due_at=from_millis(AT_LEISURE))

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
        member=viewer.pk, match__table__competition=Competition.DAILY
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

    def replay_url(self, deal_index: int, move: int, seat: int) -> str:
        place = f"#deal={deal_index + 1}&move={move}&seat={seat}"
        return reverse("replay", args=[self.code]) + place

    def challenge_url(self) -> str:
        return reverse("challenge", args=[self.code])

    def players_by_seat(self) -> BySeat[Player | None]:
        """None for a bot."""
        players = {player.seat: player for player in self.players.select_related("member")}
        return tuple(map(players.get, self.state.terms.game.every_seat))

    def seat_names(self) -> list[str]:
        usernames = dict(self.players.values_list("seat", "member__username"))
        return seat_names(usernames, self.table.game.seats)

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


class SharedDeals(models.Model):
    """Cards that several matches play: a day's, a round's, or those of a match that is offered."""

    secrets = models.JSONField(editable=False)  # one for each deal
    salts = models.JSONField(editable=False)  # by seat
    hidden_until = models.DateTimeField(default=timezone.now)
    copied_from = models.OneToOneField(
        "game.Match", models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        verbose_name_plural = "shared deals"

    def __str__(self) -> str:
        return f"shared deals {self.pk}"

    @property
    def commitments(self) -> list[str]:
        return list(map(shuffle.commitment, self.secrets))

    @property
    def is_hidden(self) -> bool:
        return timezone.now() < self.hidden_until


class Answer(models.Model):
    """What a bot did in a position of shared deals. The first answer stands for everyone."""

    deals = models.ForeignKey(SharedDeals, models.CASCADE, related_name="answers", db_index=False)
    position = models.CharField(max_length=32)  # a digest of what the bot had seen
    move = models.CharField(max_length=10)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("deals", "position"), name="one_answer"),)

    def __str__(self) -> str:
        return self.move
