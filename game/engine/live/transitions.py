"""How a command changes a live match."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, assert_never

from msgspec import Struct
from msgspec.structs import replace

from game.engine import claims, shuffle
from game.engine.deal import Deal, Phase
from game.engine.live import commands
from game.engine.live.clock import LONGEST_PAUSE, Millis
from game.engine.live.commands import BotMove, ClaimRest, Command, MemberMove
from game.engine.live.players import Control, SeatState
from game.engine.live.practice import moves_in
from game.engine.live.state import Claim, LiveMatch
from game.engine.match import MatchState
from game.engine.moves import Leave, Move, Play, Surrender
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.seats import Seat, with_seat
from game.engine.timeouts import timeout_move


class Source(StrEnum):
    """Who picked a move."""

    MEMBER = "member"
    PARTNER = "partner"  # the member opposite, with an open hand
    BOT = "bot"
    CLOCK = "clock"
    CLAIM = "claim"


class MadeMove(NamedTuple):
    deal_index: int
    seat: Seat  # whose card it was, whoever chose it
    move: Move
    source: Source


class Outcome(Struct, frozen=True):
    """A state, and the moves that one command made on the way to it."""

    state: LiveMatch
    moves: tuple[MadeMove, ...] = ()

    def changed(self, **fields: Any) -> "Outcome":
        return Outcome(replace(self.state, **fields), self.moves)

    def with_player(
        self, seat: Seat, change: Callable[[SeatState], SeatState], now: Millis
    ) -> "Outcome":
        """A member whom this gives the turn gets a clock of their own."""
        before = self.state
        after = self.changed(players=with_seat(before.players, seat, change(before.players[seat])))
        if before.unwatched and not after.state.nobody_there:
            return _go_on(after, now)
        was_bot = before.players[seat].control is Control.BOT and seat in after.state.to_choose
        if was_bot or (before.open_seat is not None and after.state.to_choose != before.to_choose):
            return after.changed(clock_starts=max(now, before.clock_starts))
        return after


def apply(state: LiveMatch, command: Command, now: Millis) -> Outcome:
    """Raises IllegalMoveError if a move or a seat is refused. The rest at worst do nothing."""
    so_far = Outcome(state)
    if state.finished and not isinstance(command, commands.MoveCommand | commands.TakeBotSeat):
        return so_far
    match command:
        case MemberMove():
            return _member_move(_unpaused(so_far, now), command, now)
        case BotMove(seat, step, move):
            if step != state.step or seat not in state.bots_to_move:
                raise IllegalMoveError(Reason.STALE)
            return _make(so_far, _seat_moved(state, seat, move), move, Source.BOT, now)
        case ClaimRest():
            return _claim(_unpaused(so_far, now), command, now)
        case commands.TakeBack():
            return _take_back(_unpaused(so_far, now), command, now)
        case commands.AddSalt(seat, salt):
            return _add_salt(so_far.with_player(seat, SeatState.found, now), seat, salt, now)
        case commands.Tick(heard_until):
            return _tick(so_far, now, min(now, heard_until))
        case commands.ConnectionLost() if state.untimed:
            return so_far
        case _ if isinstance(command, commands.WaitCommand):
            return _stop_or_start(so_far, command, now)
        case _ if isinstance(command, commands.SeatCommand):
            return so_far.with_player(command.seat, _change_of_player(state, command), now)
        case _:
            return _solo(so_far, command, now)


def _change_of_player(
    state: LiveMatch, command: commands.SeatCommand
) -> Callable[[SeatState], SeatState]:
    match command:
        case commands.ComeBack():
            return SeatState.attentive
        case commands.ConnectionLost(_, since):
            return lambda player: player.lost(since)
        case commands.ConnectionFound():
            return SeatState.found
        case commands.TakeBotSeat(seat):
            if state.finished or seat not in state.seats_with(Control.BOT):
                raise IllegalMoveError(Reason.STALE)
            return lambda _: SeatState(Control.MEMBER, replaced_a_bot=True)
        case _:
            assert_never(command)


def _solo(so_far: Outcome, command: commands.SoloCommand, now: Millis) -> Outcome:
    match command:
        case commands.SetPaused(paused):
            until = now + LONGEST_PAUSE
            return so_far.changed(paused_until=until) if paused else _unpaused(so_far, now)
        case commands.SetPace(pace):
            return so_far.changed(pace=pace)
        case commands.SetClock(on):
            return _set_clock(so_far, on, now)
        case commands.DealNow():
            between_deals = so_far.state.match and not so_far.state.to_move
            return _deal(_unpaused(so_far, now), now) if between_deals else so_far
        case _:
            assert_never(command)


def _set_clock(so_far: Outcome, on: bool, now: Millis) -> Outcome:
    """A clock that is asked for starts whole."""
    state = so_far.state
    if state.practice is None:
        raise IllegalMoveError(Reason.NO_PRACTICE)
    if on == state.has_clock:
        return so_far
    return so_far.changed(
        clockless=not on,
        clock_starts=max(now, state.clock_starts) if state.to_move else state.clock_starts,
        extra_spent=(),
        players=tuple(map(SeatState.attentive, state.players)),
    )


def _deciding(so_far: Outcome) -> Outcome:
    """Notes the position as one that practice may return to. A burial is one decision."""
    state = so_far.state
    if state.practice is None or state.match is None or _is_mid_turn(state):
        return so_far
    return so_far.changed(practice=state.practice.deciding(state.match.deal))


def _take_back(so_far: Outcome, command: commands.TakeBack, now: Millis) -> Outcome:
    """Deals the same cards again, and makes the moves that stand."""
    state, practice, match = so_far.state, so_far.state.practice, so_far.state.match
    if practice is None:
        raise IllegalMoveError(Reason.NO_PRACTICE)
    _require_control(state, command.seat)
    if command.step not in (state.step, *practice.steps):
        raise IllegalMoveError(Reason.STALE)
    if match is None or not state.can_take_back:
        raise IllegalMoveError(Reason.NO_UNDO)
    game, secret = state.terms.game, state.secrets[match.deal_index]
    deal = Deal.begin(game, match.deal.dealer, *shuffle.shuffled(game, secret, state.used_salts))
    for seat, move in moves_in(match.deal)[: practice.decisions[-1]]:
        deal = deal.apply(seat, move)
    so_far = so_far.with_player(command.seat, lambda player: player.attentive().found(), now)
    return so_far.changed(
        match=replace(match, deal=deal),
        practice=practice.taken_back(),
        claim=None,
        clock_starts=now,
        extra_spent=(),
    )


def _stop_or_start(so_far: Outcome, command: commands.WaitCommand, now: Millis) -> Outcome:
    state = so_far.state
    match command:
        case commands.Wait():
            return _wait(so_far, now)
        case commands.PutDown() if state.members:
            gone = tuple(player.lost(now) for player in state.players)
            return _wait(so_far.changed(players=gone, put_down=True), now)
        case commands.GoOn() if state.unwatched:
            return _go_on(so_far, now)
        case commands.Resume():
            return _resume(so_far, now)
        case _:
            return so_far


def _wait(so_far: Outcome, now: Millis) -> Outcome:
    """Whoever was away may have been cut off already, and comes back to a full clock."""
    state = so_far.state
    if state.unwatched or not state.nobody_there:
        return so_far
    return so_far.changed(
        unwatched_since=now, players=tuple(map(SeatState.attentive, state.players))
    )


def _go_on(so_far: Outcome, now: Millis) -> Outcome:
    return _resume(so_far.changed(unwatched_since=None, put_down=False, clock_starts=now), now)


def _give_up(so_far: Outcome, now: Millis) -> Outcome:
    """Nobody came back, so they have all left."""
    so_far = _go_on(so_far, now)
    for seat, player in enumerate(so_far.state.players):
        if player.belongs_to_member:
            so_far = _leave(so_far, seat, now, by_choice=False)
    return so_far


def _member_move(so_far: Outcome, command: MemberMove, now: Millis) -> Outcome:
    state, seat, move = so_far.state, command.seat, command.move
    if state.untimed and isinstance(move, Leave | Surrender):
        raise IllegalMoveError(Reason.WRONG_PHASE)
    if isinstance(move, Leave) and state.players[seat].belongs_to_member:
        return _leave(so_far, seat, now)
    _require_control(state, seat)
    if not _chosen_here(command, state):
        raise IllegalMoveError(Reason.STALE)
    moved = _seat_moved(state, seat, move)
    if not state.players[seat].connected:
        so_far = so_far.with_player(seat, SeatState.found, now)
    if state.players[seat].missed_turns and not command.automatic:
        so_far = so_far.with_player(seat, SeatState.attentive, now)
    if not command.automatic:  # Or the browser would make it again as soon as it was taken back.
        so_far = _deciding(so_far)
    source = Source.MEMBER if moved == seat else Source.PARTNER
    return _make(_noting_extra_time(so_far, seat, now), moved, move, source, now)


def _require_control(state: LiveMatch, seat: Seat) -> None:
    if not state.players[seat].belongs_to_member:
        raise IllegalMoveError(Reason.NO_SEAT)
    if state.players[seat].is_bot:
        raise IllegalMoveError(Reason.TAKEN_OVER)


def _chosen_here(command: MemberMove, state: LiveMatch) -> bool:
    """A surrender may come out of turn, so it needs only the right deal."""
    if isinstance(command.move, Surrender):
        return command.step.partition(".")[0] == state.step.partition(".")[0]
    return command.step == state.step and not state.claim


def _seat_moved(state: LiveMatch, chooser: Seat, move: Move) -> Seat:
    """The chooser's own, except for a card while a hand lies open."""
    if state.match is None or state.open_seat is None or not isinstance(move, Play):
        return chooser
    if chooser not in state.to_choose:
        raise IllegalMoveError(Reason.NOT_YOUR_TURN)
    due, game = state.seat_due_from(chooser), state.terms.game
    plays_both = state.open_seat in game.side_of(chooser)
    if plays_both and move.card in state.match.deal.hands[game.opposite(due)]:
        raise IllegalMoveError(Reason.OTHER_HAND)
    return due


def _noting_extra_time(so_far: Outcome, chooser: Seat, now: Millis) -> Outcome:
    """It comes once a trick, also for one who plays two of its cards."""
    state = so_far.state
    if state.open_seat is None or now <= state.clock_starts + state.timing.turn:
        return so_far
    return so_far.changed(extra_spent=(*state.extra_spent, chooser))


def _claim(so_far: Outcome, command: ClaimRest, now: Millis) -> Outcome:
    state, seat = so_far.state, command.seat
    _require_control(state, seat)
    if command.step != state.step or state.claim:
        raise IllegalMoveError(Reason.STALE)
    if not (order := state.match and claims.winning_order(state.deal_view(seat))):
        raise IllegalMoveError(Reason.NO_CLAIM)
    so_far = so_far.with_player(seat, lambda player: player.attentive().found(), now)
    return _play_claimed_trick(_deciding(so_far).changed(claim=Claim(seat, order)), now)


def _play_claimed_trick(so_far: Outcome, now: Millis) -> Outcome:
    for _ in so_far.state.players:
        match, claim = so_far.state.match, so_far.state.claim
        assert match is not None
        assert claim is not None
        seat = match.deal.to_move[0]
        planned = (c for holder, c in claim.order if holder == seat and c in match.deal.hands[seat])
        move = next(map(Play, planned), None) or timeout_move(match.deal, seat)
        so_far = _make(so_far, seat, move, Source.CLAIM, now)
    return so_far


def _leave(so_far: Outcome, seat: Seat, now: Millis, by_choice: bool = True) -> Outcome:
    if so_far.state.finished:
        raise IllegalMoveError(Reason.WRONG_PHASE)
    so_far = so_far.with_player(seat, SeatState.left if by_choice else SeatState.given_up, now)
    if so_far.state.to_move:
        return _make(so_far, seat, Leave(), Source.MEMBER if by_choice else Source.CLOCK, now)
    # Between deals, the next deal records it. Before the first, nobody waits for this salt.
    return _add_salt(so_far, seat, shuffle.NO_SALT, now)


def _add_salt(so_far: Outcome, seat: Seat, salt: str, now: Millis) -> Outcome:
    """A seat's first salt stands."""
    if so_far.state.salts[seat] is not None:
        return so_far
    so_far = so_far.changed(salts=with_seat(so_far.state.salts, seat, salt))
    return so_far if None in so_far.state.salts else _deal(so_far, now)


def _tick(so_far: Outcome, now: Millis, heard_until: Millis) -> Outcome:
    if so_far.state.stopped:
        return _end_of_stop(so_far, now)
    for seat in so_far.state.terms.game.every_seat:
        if _has_come(so_far.state.takeover_at(seat), heard_until):
            so_far = so_far.with_player(seat, SeatState.taken_over, now)
    state = so_far.state
    if _has_come(state.next_deal_at, heard_until if None in state.salts else now):
        return _deal(so_far, now)
    if state.claim:
        return _play_claimed_trick(so_far, now) if state.clock_starts <= now else so_far
    for seat, chooser in zip(state.to_move, state.to_choose, strict=True):
        if not state.players[chooser].is_bot and state.turn_ends_at(chooser) <= heard_until:
            so_far = _time_out(_noting_extra_time(_deciding(so_far), chooser, now), seat, now)
            so_far = so_far.with_player(chooser, SeatState.timed_out, now)
    return so_far


def _end_of_stop(so_far: Outcome, now: Millis) -> Outcome:
    """A match that is void stays as it is, to be cancelled."""
    state = so_far.state
    if not _has_come(state.due_at, now) or state.is_void(now):
        return so_far
    return _give_up(so_far, now) if state.unwatched else _unpaused(so_far, now)


def _time_out(so_far: Outcome, seat: Seat, now: Millis) -> Outcome:
    """Burying is one turn, so the clock finishes it."""
    match = so_far.state.match
    assert match is not None
    so_far = _make(so_far, seat, timeout_move(match.deal, seat), Source.CLOCK, now)
    return _time_out(so_far, seat, now) if _is_mid_turn(so_far.state) else so_far


def _is_mid_turn(state: LiveMatch) -> bool:
    deal = state.match and state.match.deal
    return bool(deal and deal.phase is Phase.BURY and deal.buried)


def _unpaused(so_far: Outcome, now: Millis) -> Outcome:
    return _resume(so_far.changed(paused_until=None), now) if so_far.state.paused_until else so_far


def _resume(so_far: Outcome, now: Millis) -> Outcome:
    """Every clock starts afresh. The pause after a deal is nobody's time, and is not repeated."""
    state = so_far.state
    if state.unwatched:
        return so_far.changed(unwatched_since=now)
    players = (
        p if p.connected or p.is_bot else replace(p, silent_since=now) for p in state.players
    )
    between_deals = state.match is not None and not state.to_move
    # These two lie too far ahead if the server's clock was set back.
    clock_starts = min(state.clock_starts, now) if between_deals else now
    paused_until = state.paused_until and min(state.paused_until, now + LONGEST_PAUSE)
    return so_far.changed(
        clock_starts=clock_starts, paused_until=paused_until, players=tuple(players)
    )


def _has_come(time: Millis | None, now: Millis) -> bool:
    return time is not None and time <= now


def _deal(so_far: Outcome, now: Millis) -> Outcome:
    state = so_far.state
    game, salts = state.terms.game, state.used_salts
    if state.match is None:
        secret = state.secrets[0]
        dealer = shuffle.first_dealer(secret, salts)
        match = MatchState.begin(state.terms, dealer, *shuffle.shuffled(game, secret, salts))
    else:
        secret = state.secrets[state.match.deal_index + 1]
        match = state.match.next_deal(*shuffle.shuffled(game, secret, salts))
    players = tuple(player.at_new_deal() for player in state.players)
    so_far = so_far.changed(match=match, salts=salts, players=players, clock_starts=now)
    if state.practice:
        so_far = so_far.changed(practice=state.practice.at_new_deal())
    for seat in state.seats_with(Control.LEFT):
        if seat not in match.left:
            so_far = _make(so_far, seat, Leave(), Source.MEMBER, now)
    return so_far


def _make(so_far: Outcome, seat: Seat, move: Move, source: Source, now: Millis) -> Outcome:
    """Passes a move to the rules, notes it, and restarts the clock if a new turn begins."""
    state = so_far.state
    if state.match is None:
        raise IllegalMoveError(Reason.WRONG_PHASE)
    match = state.match.apply(seat, move)

    deserter = next((other for other, player in enumerate(state.players) if player.deserted), None)
    if match.finished and deserter is not None:
        # No move may follow a deal's end, so the leaving goes in before the match's last move.
        so_far = so_far.with_player(deserter, SeatState.given_up, now)
        so_far = _make(so_far, deserter, Leave(), Source.CLOCK, now)
        return _make(so_far, seat, move, source, now)

    made = MadeMove(match.deal_index, seat, move, source)
    moved = Outcome(replace(state, match=match), (*so_far.moves, made))
    if state.practice:
        moved = moved.changed(practice=state.practice.at(moved.state.step))
    if moved.state.step == state.step or (_is_mid_turn(moved.state) and source is not Source.BOT):
        return moved
    if match.deal.phase is Phase.DONE:
        return moved.changed(clock_starts=now, extra_spent=(), claim=None)
    if match.deal.winners != state.match.deal.winners:
        after_pause = now + state.pause(state.timing.trick_pause)
        return moved.changed(clock_starts=after_pause, extra_spent=())
    return moved.changed(clock_starts=now)
