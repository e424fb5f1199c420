"""A live match played on at one stroke, with time jumping to whatever is due."""

import math
from collections.abc import Callable

from game.engine.live.clock import Millis
from game.engine.live.commands import BotMove, Command, ConnectionFound, MemberMove, Tick
from game.engine.live.players import Control
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import MadeMove, Outcome, apply
from game.engine.moves import Move
from game.engine.seats import Seat

Chooser = Callable[[LiveMatch, Seat], Move]  # for members and bots alike


def play_on(state: LiveMatch, choose: Chooser, now: Millis = 0, moves: float = math.inf) -> Outcome:
    """To the first turn after so many moves, or to the end."""
    made: list[MadeMove] = []
    if state.put_down:
        state = apply(state, ConnectionFound(state.seats_with(Control.MEMBER)[0]), now).state
    while not (state.finished or (state.to_choose and len(made) >= moves)):
        now = max(now, state.next_deal_at or now)
        outcome = apply(state, _next(state, choose), now)
        state = outcome.state
        made += outcome.moves
    return Outcome(state, tuple(made))


def _next(state: LiveMatch, choose: Chooser) -> Command:
    if not state.to_choose:
        return Tick()
    seat = state.to_choose[0]
    command = BotMove if state.players[seat].is_bot else MemberMove
    return command(seat, state.step, choose(state, seat))
