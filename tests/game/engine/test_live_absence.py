"""Whoever drops out, stalls or comes back, and whenever: only one who was to move is marked."""

import random

import pytest

from game.engine.games import MODES
from game.engine.live import commands
from game.engine.live.recording import result_of
from game.engine.records.referee import judge
from tests.support.live import Live


def happen(live, rng):
    state, seat, chance = live.state, rng.randrange(len(live.state.players)), rng.random()
    if chance < 0.1:
        live.do(commands.ConnectionLost(seat, live.now))
        live.do(commands.Wait())
    elif chance < 0.2 or (state.unwatched and chance < 0.95):
        live.do(rng.choice([commands.ConnectionFound, commands.ComeBack])(seat))
    elif state.bots_to_move or (state.to_choose and not state.unwatched and chance < 0.6):
        live.play_until(lambda: live.state is not state)
    else:
        live.time_out()


@pytest.mark.parametrize("mode", MODES)
def test_a_turn_is_missed_only_by_its_chooser_who_had_the_whole_of_it(mode):
    timeouts = 0
    for seed in range(8):
        live, rng = Live(MODES[mode], length=1), random.Random(seed)
        chooser_since = dict.fromkeys(live.state.to_choose, 0)
        while not live.state.finished and not live.state.is_void(live.now):
            before, logged = live.state, len(live.log)
            happen(live, rng)
            for seat, (was, now) in enumerate(zip(before.players, live.state.players, strict=True)):
                if now.timeouts > was.timeouts or now.missed_turns > was.missed_turns:
                    timeouts += 1
                    assert (seat in before.to_choose, before.unwatched) == (True, False)
                    assert live.now - chooser_since[seat] >= before.time_for(seat)[0]
            if before.unwatched:
                assert {move for _, _, move, _ in live.log[logged:]} <= {"leave"}
            chooser_since = {s: chooser_since.get(s, live.now) for s in live.state.to_choose}
        if live.state.finished:
            assert judge(result_of(live.state, live.log).record).clean
    assert timeouts > 20
