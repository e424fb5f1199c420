"""What a browser may send. No message names its sender: that comes from the login."""

from collections.abc import Container
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.games import MODES
from game.engine.live.clock import Pace
from game.engine.moves import parse_move
from game.engine.shuffle import SALT_PATTERN
from game.models import Ground
from game.wording import sayings
from game.wording.refusals import RefusedError, TableReason

MAX_MESSAGE_CHARS = 4096  # The longest chat message fits, however its JSON is escaped.

_MOST_SEATS = max(game.seats for game in MODES.values())
SeatNumber = Annotated[int, Meta(ge=0, lt=_MOST_SEATS)]


class _Message(Struct, frozen=True, forbid_unknown_fields=True):
    @property
    def name_of_type(self) -> str:
        return str(self.__struct_config__.tag)


class Pong(_Message, frozen=True, tag="pong"):
    pass


class MakeMove(_Message, frozen=True, tag="move"):
    step: str
    move: str
    automatic: bool = False

    def __post_init__(self) -> None:
        parse_move(self.move)


class Claim(_Message, frozen=True, tag="claim"):
    step: str


class Pause(_Message, frozen=True, tag="pause"):
    paused: bool


class SetPace(_Message, frozen=True, tag="pace"):
    pace: Pace


class NextDeal(_Message, frozen=True, tag="next_deal"):
    pass


class Salt(_Message, frozen=True, tag="salt"):
    salt: Annotated[str, Meta(pattern=SALT_PATTERN)]


class Hint(_Message, frozen=True, tag="hint"):
    step: str


class Back(_Message, frozen=True, tag="back"):
    pass


class Sit(_Message, frozen=True, tag="sit"):
    seat: SeatNumber | None = None


class Stand(_Message, frozen=True, tag="stand"):
    pass


class AddBot(_Message, frozen=True, tag="add_bot"):
    seat: SeatNumber


class ClearSeat(_Message, frozen=True, tag="clear_seat"):
    seat: SeatNumber
    version: int


class Start(_Message, frozen=True, tag="start"):
    version: int


class Rematch(_Message, frozen=True, tag="rematch"):
    new_partners: bool = False


class ShuffleSeats(_Message, frozen=True, tag="shuffle_seats"):
    pass


class WaitForSeat(_Message, frozen=True, tag="wait_for_seat"):
    waiting: bool = True


class Say(_Message, frozen=True, tag="say"):
    text: str


class SendEmoji(_Message, frozen=True, tag="emoji"):
    emoji: str

    def __post_init__(self) -> None:
        _require_one_of(self.emoji, sayings.EMOJIS)


class SendPhrase(_Message, frozen=True, tag="phrase"):
    phrase: str

    def __post_init__(self) -> None:
        _require_one_of(self.phrase, sayings.PHRASES)


class ReportLine(_Message, frozen=True, tag="report_line"):
    line: int
    ground: str

    def __post_init__(self) -> None:
        _require_one_of(self.ground, Ground.values)


class ReportPlayer(_Message, frozen=True, tag="report_player"):
    name: str
    ground: str

    def __post_init__(self) -> None:
        _require_one_of(self.ground, Ground.values)


class SetBlock(_Message, frozen=True, tag="block"):
    name: str
    kind: Literal["mute", "block"] | None


class ReadWarning(_Message, frozen=True, tag="read_warning"):
    id: int


def _require_one_of(value: str, choices: Container[str]) -> None:
    if value not in choices:
        raise ValueError(value)


MatchRequest = MakeMove | Claim | Salt | Hint | Back | Pause | SetPace | NextDeal
TableRequest = Sit | Stand | AddBot | ClearSeat | Start | Rematch | ShuffleSeats | WaitForSeat
ChatRequest = Say | SendEmoji | SendPhrase | ReportLine | ReportPlayer | SetBlock | ReadWarning
Request = MatchRequest | TableRequest | ChatRequest

_decoder: msgspec.json.Decoder[Pong | Request] = msgspec.json.Decoder(Pong | Request)


def decode(text: str | None) -> Pong | Request:
    """`text` is None for a binary frame."""
    if text is None:
        raise RefusedError(TableReason.MALFORMED)
    if len(text) > MAX_MESSAGE_CHARS:
        raise RefusedError(TableReason.TOO_LARGE)
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise RefusedError(TableReason.MALFORMED) from None
