"""The `match` frame, which is the game as one seat sees it, and the `hint` frame."""

from functools import cached_property
from typing import Self

from django.conf import settings
from django.utils import timezone, translation
from msgspec import Struct

from game.engine.cards import Cards
from game.engine.live.clock import NEVER, Millis
from game.engine.live.state import LiveMatch
from game.engine.live.views import MatchView, final_view, from_seat, match_view
from game.engine.moves import Bury
from game.matches.advice import Burial, parse_choice
from game.matches.coach.why import Count, Why
from game.matches.models import Match
from game.matches.sql import MatchRow
from game.sockets.replies import encode_frame
from game.tables.models import Table
from game.times import to_millis
from game.wording.coach import words


class MatchFrame(Struct, tag="match"):
    match: str
    version: int
    view: MatchView


class MatchUpdate(Struct, dict=True):
    """The state, secrets and all. Each process makes from it only its own sockets' frames."""

    row: MatchRow
    result_json: str

    @classmethod
    def of(cls, match: Match, table: Table) -> Self:
        return cls(MatchRow.of(match, table), match.result_json if match.finished_at else "")

    @cached_property
    def state(self) -> LiveMatch:
        return Match.decode_state(self.row.state_json)

    @cached_property
    def public(self) -> MatchView:
        if self.result_json:
            return final_view(self.state, Match.decode_result(self.result_json))
        return match_view(self.state, None, to_millis(timezone.now()))

    def frame_for(self, seat: int | None) -> str | None:
        row, state = self.row, self.state
        if row.cancelled_at:
            return None
        if seat is not None and state.players[seat].belongs_to_member:
            view = from_seat(self.public, state, seat)
        elif (row.spectators or state.finished) and not state.secrets_withheld:
            view = self.public
        else:
            return None
        return encode_frame(MatchFrame(row.code, row.version, view))

    def takes_for_silent(self, seat: int | None) -> bool:
        return seat is not None and not self.state.players[seat].connected

    @cached_property
    def runs_out_at(self) -> Millis:
        return NEVER if self.row.cancelled_at else self.state.runs_out_at

    def packed(self) -> Self:
        """For keeping. A thousand states that lie decoded make each collection of garbage long."""
        return type(self)(self.row, self.result_json)


# The `hint` frame: the expert's move, for one seat's sockets.


class HintFrame(Struct, tag="hint", omit_defaults=True):
    match: str
    step: str
    move: str | None  # None while the expert is not ready
    for_match: bool = False  # It costs points, and is advised because of the score.
    further: tuple[str, ...] = ()  # the turn's other moves: the rest of a burial
    why: str = ""
    effect: str = ""
    cards: Cards = ()  # that those two speak of
    tricks: tuple[Count, ...] = ()


class HintUpdate(Struct):
    match_id: int
    seat: int
    frames: dict[str, str]  # by language

    def is_for(self, match_id: int | None, seat: int | None) -> bool:
        return (match_id, seat) == (self.match_id, self.seat)


def hint_update(match: Match, seat: int, why: Why | None) -> HintUpdate:
    names, frames = match.seat_names(), {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            frames[language] = encode_frame(_hint_frame(match, seat, why, names))
    return HintUpdate(match.pk, seat, frames)


def _hint_frame(match: Match, seat: int, why: Why | None, names: list[str]) -> HintFrame:
    state = match.state
    if why is None:
        return HintFrame(match.code, state.step, None)
    choice = parse_choice(why.better)
    # A burial is picked whole before its first card is sent, so it is advised whole.
    first, *further = map(str, map(Bury, choice.cards) if isinstance(choice, Burial) else [choice])
    said = words(why, state.deal_view(seat), names)
    return HintFrame(
        match.code, state.step, first, why.is_for_match, tuple(further), *said, why.counts
    )
