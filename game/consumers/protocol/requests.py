"""Which action each message asks for."""

from dataclasses import dataclass
from typing import assert_never

from accounts.models import Member
from game.actions.community import chat, hearing, reports
from game.actions.matches import hints, play
from game.actions.tables import lobby, rematch, seating
from game.consumers.protocol import messages
from game.engine.live import commands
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


def carry_out(request: messages.Request, sender: Sender) -> None:
    if isinstance(request, messages.ChatRequest):
        _in_chat(request, sender.table_id, sender.member)
    elif isinstance(request, messages.TableRequest):
        _at_table(request, sender.table_id, sender.member)
    else:
        _in_match(request, sender)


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


def _in_match(request: messages.MatchRequest, sender: Sender) -> None:
    match_id, seat = sender.match_id, sender.match_seat
    if match_id is None or seat is None:
        raise RefusedError(Reason.NO_SEAT)
    match request:
        case messages.MakeMove(step, move, automatic):
            command = commands.MemberMove(seat, step, parse_move(move), automatic)
            play.submit(match_id, command, sender.match_row)
        case messages.Claim(step):
            play.submit(match_id, commands.ClaimRest(seat, step))
        case messages.Salt(salt):
            play.add_salt(match_id, seat, salt)
        case messages.Hint(step):
            hints.request_hint(match_id, seat, step)
        case messages.Back():
            play.submit(match_id, commands.ComeBack(seat))
        case messages.Pause(paused):
            play.steer_solo(match_id, commands.SetPaused(paused))
        case messages.SetPace(pace):
            play.steer_solo(match_id, commands.SetPace(pace))
        case messages.NextDeal():
            play.steer_solo(match_id, commands.DealNow())
        case _:
            assert_never(request)


def _at_table(request: messages.TableRequest, table_id: int, member: Member) -> None:
    match request:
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
        case messages.Rematch(new_partners):
            rematch.accept(table_id, member, new_partners)
        case messages.ShuffleSeats():
            seating.shuffle_seats(table_id, member)
        case messages.WaitForSeat(waiting):
            seating.wait_for_seat(table_id, member, waiting)
        case _:
            assert_never(request)
