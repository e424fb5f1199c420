"""Which action each message asks for."""

from dataclasses import dataclass
from typing import assert_never

from accounts.models import Member
from game.actions.community import chat, hearing, reports
from game.actions.matches import hints, play, salts
from game.actions.tables import lobby, rematch, seating
from game.consumers.protocol import messages
from game.engine.live.commands import ComeBack, MemberMove
from game.engine.moves import parse_move
from game.engine.refusals import Reason
from game.models.match_sql import MatchRow
from game.wording.refusals import RefusedError


@dataclass(frozen=True)
class Sender:
    member: Member
    table_id: int
    match_id: int | None
    match_seat: int | None
    match_row: MatchRow | None

    def in_match(self) -> tuple[int, int]:
        if self.match_id is None or self.match_seat is None:
            raise RefusedError(Reason.NO_SEAT)
        return self.match_id, self.match_seat


def carry_out(request: messages.Request, sender: Sender) -> None:
    if isinstance(request, messages.ChatRequest):
        _in_chat(request, sender.table_id, sender.member)
    else:
        _at_table(request, sender)


def _in_chat(request: messages.ChatRequest, table_id: int, member: Member) -> None:
    match request:
        case messages.Say(text):
            chat.say(table_id, member, text)
        case messages.SendEmoji(emoji):
            chat.send_emoji(table_id, member, emoji)
        case messages.SendPhrase(phrase):
            chat.send_phrase(table_id, member, phrase)
        case messages.ReportLine(line_id, ground):
            reports.report_line(member, table_id, line_id, ground)
        case messages.ReportPlayer(name, ground):
            reports.report_player(member, table_id, name, ground)
        case messages.SetBlock(name, kind):
            hearing.set_block(member, name, kind)
        case messages.ReadWarning(sanction_id):
            hearing.read_warning(member, sanction_id)
        case _:
            assert_never(request)


def _at_table(request: messages.TableRequest, sender: Sender) -> None:
    table_id, member = sender.table_id, sender.member
    match request:
        case messages.MakeMove(step, move):
            match_id, seat = sender.in_match()
            play.submit(match_id, MemberMove(seat, step, parse_move(move)), sender.match_row)
        case messages.Salt(salt):
            match_id, seat = sender.in_match()
            salts.add_salt(match_id, seat, salt)
        case messages.Hint(step):
            hints.request_hint(*sender.in_match(), step)
        case messages.Back():
            match_id, seat = sender.in_match()
            play.submit(match_id, ComeBack(seat))
        case messages.Sit(position):
            lobby.join(table_id, member, position)
        case messages.Stand():
            seating.stand_up(table_id, member)
        case messages.AddBot(position):
            seating.add_bot(table_id, member, position)
        case messages.ClearSeat(position, version):
            seating.clear_seat(table_id, member, position, version)
        case messages.Start(version):
            seating.start(table_id, member, version)
        case messages.Rematch():
            rematch.accept(table_id, member)
        case _:
            assert_never(request)
