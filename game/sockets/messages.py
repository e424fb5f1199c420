"""What a browser may send, and the action that each asks for. The sender comes from the login."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Literal, assert_never, get_args

import msgspec
from msgspec import Meta, Struct

from accounts.models import Member
from game import features
from game.chat import actions as chat
from game.chat import sayings
from game.engine.games import MODES
from game.engine.live import commands
from game.engine.live.clock import Pace
from game.engine.moves import parse_move
from game.engine.refusals import Reason
from game.engine.shuffle import SALT_PATTERN
from game.matches.actions import bot_moves, play
from game.refusals import RefusedError, TableReason
from game.tables.actions import lobby, rematch, seating

MAX_MESSAGE_CHARS = 4096  # The longest chat message fits, however its JSON is escaped.

_MOST_SEATS = max(game.seats for game in MODES.values())
SeatNumber = Annotated[int, Meta(ge=0, lt=_MOST_SEATS)]

MOST_TOPICS = 8
TopicName = Annotated[str, Meta(pattern=r"\A[!-~]{1,100}\Z")]  # printable ASCII


class _Message(Struct, frozen=True, forbid_unknown_fields=True):
    @property
    def name_of_type(self) -> str:
        return str(self.__struct_config__.tag)


class Pong(_Message, frozen=True, tag="pong"):
    pass


class Watch(_Message, frozen=True, tag="watch"):
    """All that the page wants to be told of: see watching.py."""

    topics: Annotated[list[TopicName], Meta(max_length=MOST_TOPICS)]


class MakeMove(_Message, frozen=True, tag="move"):
    step: str
    move: str
    automatic: bool = False

    def __post_init__(self) -> None:
        parse_move(self.move)

    def command(self, seat: int) -> commands.MemberMove:
        return commands.MemberMove(seat, self.step, parse_move(self.move), self.automatic)


class Claim(_Message, frozen=True, tag="claim"):
    step: str


class Undo(_Message, frozen=True, tag="undo"):
    step: str


class SetClock(_Message, frozen=True, tag="clock"):
    on: bool


class Pause(_Message, frozen=True, tag="pause"):
    paused: bool


class SetPace(_Message, frozen=True, tag="pace"):
    pace: Pace


class NextDeal(_Message, frozen=True, tag="next_deal"):
    pass


class Salt(_Message, frozen=True, tag="salt"):
    salt: Annotated[str, Meta(pattern=SALT_PATTERN)]

    def command(self, seat: int) -> commands.AddSalt:
        return commands.AddSalt(seat, self.salt)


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


class WaitLonger(_Message, frozen=True, tag="wait_longer"):
    pass


class Say(_Message, frozen=True, tag="say"):
    text: str


class SendEmoji(_Message, frozen=True, tag="emoji"):
    emoji: str

    def __post_init__(self) -> None:
        require_one_of(self.emoji, sayings.EMOJIS)


class SendPhrase(_Message, frozen=True, tag="phrase"):
    phrase: str

    def __post_init__(self) -> None:
        require_one_of(self.phrase, sayings.PHRASES)


class SetBlock(_Message, frozen=True, tag="block"):
    name: str
    kind: Literal["mute", "block"] | None


class ReadWarning(_Message, frozen=True, tag="read_warning"):
    id: int


class FeatureRequest(_Message, frozen=True):
    """A feature's messages.py has a subclass, with a tag, for each message that it adds."""

    def carry_out(self, sender: "Sender") -> None:
        raise NotImplementedError


def require_one_of(value: str, choices: Container[str]) -> None:
    if value not in choices:
        raise ValueError(value)


MatchRequest = MakeMove | Claim | Undo | Salt | Hint | Back | Pause | SetPace | SetClock | NextDeal
TableRequest = (
    Sit | Stand | AddBot | ClearSeat | Start | Rematch | ShuffleSeats | WaitForSeat | WaitLonger
)
ChatRequest = Say | SendEmoji | SendPhrase | SetBlock | ReadWarning
Request = MatchRequest | TableRequest | ChatRequest | FeatureRequest


def request_types() -> list[type[Request]]:
    features.modules("messages")
    return [*get_args(MatchRequest | TableRequest | ChatRequest), *FeatureRequest.__subclasses__()]


@cache
def _decoder() -> msgspec.json.Decoder[Pong | Watch | Request]:
    return msgspec.json.Decoder(reduce(or_, [Pong, Watch, *request_types()]))


def decode(text: str | None) -> Pong | Watch | Request:
    """`text` is None for a binary frame."""
    if text is None:
        raise RefusedError(TableReason.MALFORMED)
    if len(text) > MAX_MESSAGE_CHARS:
        raise RefusedError(TableReason.TOO_LARGE)
    try:
        return _decoder().decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise RefusedError(TableReason.MALFORMED) from None


@dataclass(frozen=True)
class Sender:
    member: Member
    table_id: int
    match_id: int | None
    match_seat: int | None


def carry_out(request: Request, sender: Sender) -> None:
    if isinstance(request, FeatureRequest):
        request.carry_out(sender)
    elif isinstance(request, ChatRequest):
        _in_chat(request, sender.table_id, sender.member)
    elif isinstance(request, TableRequest):
        _at_table(request, sender.table_id, sender.member)
    else:
        _in_match(request, sender)


def _in_chat(request: ChatRequest, table_id: int, member: Member) -> None:
    match request:
        case Say(text):
            chat.say(table_id, member, text)
        case SendEmoji(emoji):
            chat.send_emoji(table_id, member, emoji)
        case SendPhrase(phrase):
            chat.send_phrase(table_id, member, phrase)
        case SetBlock(name, kind):
            chat.set_block(member, name, kind)
        case ReadWarning(sanction_id):
            chat.read_warning(member, sanction_id)
        case _:
            assert_never(request)


def _in_match(request: MatchRequest, sender: Sender) -> None:
    match_id, seat = sender.match_id, sender.match_seat
    if match_id is None or seat is None:
        raise RefusedError(Reason.NO_SEAT)
    match request:
        case MakeMove():
            play.submit(match_id, request.command(seat))
        case Claim(step):
            play.submit(match_id, commands.ClaimRest(seat, step))
        case Undo(step):
            play.submit(match_id, commands.TakeBack(seat, step))
        case Salt(salt):
            play.add_salt(match_id, seat, salt)
        case Hint(step):
            bot_moves.request_hint(match_id, seat, step)
        case Back():
            play.submit(match_id, commands.ComeBack(seat))
        case Pause(paused):
            play.steer_solo(match_id, commands.SetPaused(paused))
        case SetPace(pace):
            play.steer_solo(match_id, commands.SetPace(pace))
        case SetClock(on):
            play.steer_solo(match_id, commands.SetClock(on))
        case NextDeal():
            play.steer_solo(match_id, commands.DealNow())
        case _:
            assert_never(request)


def _at_table(request: TableRequest, table_id: int, member: Member) -> None:
    match request:
        case Sit(position):
            lobby.join(table_id, member, position)
        case Stand():
            seating.stand_up(table_id, member)
        case AddBot(position):
            seating.add_bot(table_id, member, position)
        case ClearSeat(position, version):
            seating.clear_seat(table_id, member, position, version)
        case Start(version):
            seating.start(table_id, member, version)
        case Rematch(new_partners):
            rematch.accept(table_id, member, new_partners)
        case ShuffleSeats():
            seating.shuffle_seats(table_id, member)
        case WaitForSeat(waiting):
            seating.wait_for_seat(table_id, member, waiting)
        case WaitLonger():
            seating.wait_longer(table_id, member)
        case _:
            assert_never(request)
