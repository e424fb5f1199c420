from collections.abc import Iterable
from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Member
from accounts.text import search_key
from game.chat import sayings
from game.matches.models import Match, Player
from game.tables.models import Seat
from game.wording.names import player_name

MAX_LENGTH = 200


class ChatLineQuerySet(models.QuerySet["ChatLine"]):
    def for_staff(self, staff: Member) -> Self:
        """Staff play too: no spectators of their own table, and no calls on hidden cards."""
        own_table = Seat.objects.filter(member=staff).values("table")
        return self.exclude(aside=True, table__in=own_table).exclude(
            kind=ChatLine.Kind.EVENT, match__in=Match.objects.hidden_from(staff)
        )

    def containing(self, words: str) -> Self:
        """From the start of a word. On PostgreSQL, a trigram index serves this."""
        key = search_key(words)
        return self.filter(search_key__contains=key) if key else self.none()

    def latest_lines(self, count: int) -> list["ChatLine"]:
        return list(self.select_related("member").order_by("-pk")[:count])[::-1]


class ChatLine(models.Model):
    class Kind(models.TextChoices):
        TEXT = "text"
        EMOJI = "emoji"
        PHRASE = "phrase"
        EVENT = "event"  # The table's own line.

    table = models.ForeignKey("game.Table", models.CASCADE, related_name="lines", db_index=False)
    match = models.ForeignKey(
        "game.Match", models.CASCADE, null=True, related_name="+", db_index=False
    )
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="lines", db_index=False
    )
    seat = models.PositiveSmallIntegerField(null=True)  # the speaker's, or whom an event is about
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()  # as the table sees it; for a phrase or an event, its name
    detail = models.CharField(max_length=10, blank=True)  # of an event
    unmasked = models.TextField(blank=True)  # only if the filter masked something
    search_key = models.TextField(blank=True)
    aside = models.BooleanField(default=False)  # a spectator's, during a match
    deleted = models.BooleanField(default=False)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ChatLineQuerySet.as_manager()

    # For an event: the name of the member in its seat, or None for a bot. See `name_seats`.
    seat_name: str | None = None

    class Meta:
        indexes = (
            models.Index(fields=("table", "id"), name="chat_at_table"),
            models.Index(fields=("member", "id"), name="chat_of_member"),
        )

    def __str__(self) -> str:
        return f"{self.kind} at {self.said_at}"

    @property
    def shown(self) -> str:
        return put_into_words(self.kind, self.text, self.detail, self.seat_name, self.seat)


def put_into_words(kind: str, text: str, detail: str, name: str | None, seat: int | None) -> str:
    if kind == ChatLine.Kind.EVENT:
        return sayings.event_sentence(text, "" if seat is None else player_name(name, seat), detail)
    return str(sayings.PHRASES[text]) if kind == ChatLine.Kind.PHRASE else text


def name_seats(lines: Iterable[ChatLine]) -> None:
    """Events keep a seat and no name, so that a deleted member's name is nowhere."""
    events = [line for line in lines if line.member_id is None and line.seat is not None]
    if not events:
        return
    players = Player.objects.filter(match__in={line.match_id for line in events})
    names = {(p.match_id, p.seat): p.name for p in players.select_related("member")}
    for line in events:
        line.seat_name = names.get((line.match_id, line.seat))  # type: ignore[arg-type]
