"""How a command changes a live match."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, assert_never

from msgspec import Struct
from msgspec.structs import replace

from game.engine import shuffle
from game.engine.deal import Phase
from game.engine.live.clock import Millis
from game.engine.live.commands import (
    AddSalt,
    BotMove,
    ComeBack,
    Command,
    ConnectionFound,
    ConnectionLost,
    MemberMove,
    Resume,
    Tick,
)
from game.engine.live.players import Control, Player
from game.engine.live.state import LiveMatch
from game.engine.match import Match
from game.engine.moves import Leave, Move, Surrender
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.seats import SEATS, Seat, with_seat
from game.engine.timeouts import timeout_move


class Source(StrEnum):
    MEMBER = "member"
    BOT = "bot"
    CLOCK = "clock"


class MadeMove(NamedTuple):
    deal_index: int
    seat: Seat
    move: Move
    source: Source


class Outcome(Struct, frozen=True):
    """A state, and the moves that one command made on the way to it."""

    state: LiveMatch
    moves: tuple[MadeMove, ...] = ()

    def changed(self, **fields: Any) -> "Outcome":
        return Outcome(replace(self.state, **fields), self.moves)

    def with_player(self, seat: Seat, change: Callable[[Player], Player]) -> "Outcome":
        players = self.state.players
        return self.changed(players=with_seat(players, seat, change(players[seat])))


def apply(state: LiveMatch, command: Command, now: Millis) -> Outcome:
    """Raises IllegalMoveError for a move that is refused. Other commands at worst do nothing."""
    so_far = Outcome(state)
    if state.finished and not isinstance(command, MemberMove | BotMove):
        return so_far
    match command:
        case MemberMove():
            return _member_move(so_far, command, now)
        case BotMove(seat, step, move):
            if step != state.step or seat not in state.bots_to_move:
                raise IllegalMoveError(Reason.STALE)
            return _make(so_far, seat, move, Source.BOT, now)
        case AddSalt(seat, salt):
            return _add_salt(so_far, seat, salt, now)
        case ComeBack(seat):
            return so_far.with_player(seat, Player.attentive)
        case ConnectionLost(seat, since):
            return so_far.with_player(seat, lambda player: player.lost(since))
        case ConnectionFound(seat):
            return so_far.with_player(seat, Player.found)
        case Tick():
            return _tick(so_far, now)
        case Resume():
            return _resume(so_far, now)
        case _:
            assert_never(command)


def _member_move(so_far: Outcome, command: MemberMove, now: Millis) -> Outcome:
    state, seat, move = so_far.state, command.seat, command.move
    if not state.players[seat].belongs_to_member:
        raise IllegalMoveError(Reason.NO_SEAT)
    if isinstance(move, Leave):
        return _leave(so_far, seat, now)
    if state.players[seat].is_bot:
        raise IllegalMoveError(Reason.TAKEN_OVER)
    if not _chosen_here(command, state.step):
        raise IllegalMoveError(Reason.STALE)
    so_far = so_far.with_player(seat, lambda player: player.attentive().found())
    return _make(so_far, seat, move, Source.MEMBER, now)


def _chosen_here(command: MemberMove, step: str) -> bool:
    """A surrender may come out of turn, so it needs only the right deal."""
    if isinstance(command.move, Surrender):
        return command.step.partition(".")[0] == step.partition(".")[0]
    return command.step == step


def _leave(so_far: Outcome, seat: Seat, now: Millis) -> Outcome:
    if so_far.state.finished:
        raise IllegalMoveError(Reason.WRONG_PHASE)
    so_far = so_far.with_player(seat, lambda _: Player(Control.LEFT))
    if so_far.state.to_move:
        return _make(so_far, seat, Leave(), Source.MEMBER, now)
    # Between deals, the next deal records it. Before the first, nobody waits for this salt.
    return _add_salt(so_far, seat, shuffle.NO_SALT, now)


def _add_salt(so_far: Outcome, seat: Seat, salt: str, now: Millis) -> Outcome:
    """A seat's first salt stands."""
    if so_far.state.salts[seat] is not None:
        return so_far
    so_far = so_far.changed(salts=with_seat(so_far.state.salts, seat, salt))
    return so_far if None in so_far.state.salts else _deal(so_far, now)


def _tick(so_far: Outcome, now: Millis) -> Outcome:
    for seat in SEATS:
        if _has_come(so_far.state.takeover_at(seat), now):
            so_far = so_far.with_player(seat, Player.taken_over)
    state = so_far.state
    if _has_come(state.next_deal_at, now):
        return _deal(so_far, now)
    for seat in state.to_move:
        if state.match and not state.players[seat].is_bot and state.turn_ends_at(seat) <= now:
            so_far = so_far.with_player(seat, Player.timed_out)
            so_far = _make(so_far, seat, timeout_move(state.match.deal, seat), Source.CLOCK, now)
    return so_far


def _resume(so_far: Outcome, now: Millis) -> Outcome:
    """Every clock starts afresh. The pause after a deal is nobody's time, and is not repeated."""
    state = so_far.state
    players = (p if p.connected else replace(p, silent_since=now) for p in state.players)
    between_deals = state.match is not None and not state.to_move
    clock_starts = state.clock_starts if between_deals else now
    return so_far.changed(clock_starts=clock_starts, players=tuple(players))


def _has_come(time: Millis | None, now: Millis) -> bool:
    return time is not None and time <= now


def _deal(so_far: Outcome, now: Millis) -> Outcome:
    state = so_far.state
    salts = state.used_salts
    if state.match is None:
        dealer = shuffle.first_dealer(state.secrets[0], salts)
        match = Match.begin(state.terms, dealer, shuffle.hands(state.secrets[0], salts))
    else:
        secret = state.secrets[state.match.deal_index + 1]
        match = state.match.next_deal(shuffle.hands(secret, salts))
    players = tuple(player.at_new_deal() for player in state.players)
    so_far = so_far.changed(match=match, salts=salts, players=players, clock_starts=now)
    for seat in state.seats_with(Control.LEFT):
        if seat not in match.left:
            so_far = _make(so_far, seat, Leave(), Source.MEMBER, now)
    return so_far


def _make(so_far: Outcome, seat: Seat, move: Move, source: Source, now: Millis) -> Outcome:
    """Passes a move to the rules, notes it, and restarts the clock if the position changed."""
    state = so_far.state
    if state.match is None:
        raise IllegalMoveError(Reason.WRONG_PHASE)
    match = state.match.apply(seat, move)

    deserter = next((other for other in SEATS if state.players[other].deserted), None)
    if match.finished and deserter is not None:
        # No move may follow a deal's end, so the leaving goes in before the match's last move.
        so_far = so_far.with_player(deserter, lambda _: Player(Control.LEFT))
        so_far = _make(so_far, deserter, Leave(), Source.CLOCK, now)
        return _make(so_far, seat, move, source, now)

    made = MadeMove(match.deal_index, seat, move, source)
    moved = Outcome(replace(state, match=match), (*so_far.moves, made))
    if moved.state.step == state.step:
        return moved
    trick_taken = match.deal.winners != state.match.deal.winners and match.deal.phase is Phase.PLAY
    pause = state.pause(state.timing.trick_pause) if trick_taken else 0
    return moved.changed(clock_starts=now + pause)
