"""A solo match: no clock, and moves that can be taken back."""

import random

import pytest
from msgspec.structs import replace

from game.engine.games import MODES
from game.engine.live.clock import AT_LEISURE
from game.engine.live.commands import (
    BotMove,
    ClaimRest,
    MemberMove,
    PutDown,
    SetClock,
    SetPaused,
    TakeBack,
)
from game.engine.live.events import events
from game.engine.live.practice import Practice, moves_in
from game.engine.refusals import IllegalMoveError
from tests.support.live import Live


def practice(mode="ihaleli"):
    """At the member's first turn."""
    game = MODES[mode]
    live = Live(game, bots=game.every_seat[1:])
    live.state = replace(live.state, practice=Practice(), clockless=True)
    to_own_turn(live)
    return live


def to_own_turn(live):
    live.play_until(lambda: 0 in live.state.to_choose)


def move(live, **how):
    live.do(MemberMove(0, live.state.step, live.deal.legal_moves(live.deal.to_move[0])[0], **how))


def undo(live, step=None):
    live.do(TakeBack(0, step or live.state.step))


def refusal(live, command):
    with pytest.raises(IllegalMoveError) as error:
        live.do(command)
    return error.value.reason


def declaring(mode, bid):
    live = practice(mode)
    live.move(0, f"bid {bid}")
    live.move(0, "trump S")
    return live


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
def test_every_decision_of_a_deal_can_be_taken_back_in_turn_and_no_step_comes_twice(mode, seed):
    live, rng, before, steps = practice(mode), random.Random(seed), [], set()
    while sum(map(len, live.deal.hands)) > 1:
        state = live.state
        chooser = rng.choice(state.to_choose)
        chosen = rng.choice(live.deal.legal_moves(state.seat_due_from(chooser))[:3])
        if chooser == 0 and not (live.deal.phase == "bury" and live.deal.buried):
            before.append(state.match)
        live.do((BotMove if chooser else MemberMove)(chooser, state.step, chosen))
        steps |= {state.step, live.state.step}
    assert [(seat, str(made)) for seat, made in moves_in(live.deal)] == [m[1:3] for m in live.log]
    for position in reversed(before):
        later = live.state
        undo(live)
        assert live.state.match == position
        assert 0 in live.state.to_choose
        assert live.state.step not in steps
        assert [event.happening for event in events(later, live.state)] == ["took_back"]
        steps.add(live.state.step)
    assert refusal(live, TakeBack(0, live.state.step)) == "no_undo"


@pytest.mark.parametrize("mode", ["ihaleli", "kozmaca"])
def test_it_overtakes_the_bots_and_a_doubled_tap_takes_back_one_move(mode):
    live = practice(mode)
    before = live.state.match
    move(live)
    seen = live.state.step
    to_own_turn(live)
    undo(live, seen)
    assert live.state.match == before
    move(live)
    assert refusal(live, TakeBack(0, seen)) == "stale"


def test_a_bots_move_that_was_on_its_way_is_stale():
    live = declaring("ihaleli", 13)
    move(live)
    late = BotMove(1, live.state.step, live.deal.legal_moves(1)[0])
    undo(live)
    move(live)
    assert refusal(live, late) == "stale"


def test_a_tab_that_has_not_seen_the_last_move_cannot_take_it_back():
    live = declaring("ihaleli", 13)
    unaware = live.state.step
    move(live)
    assert refusal(live, TakeBack(0, unaware)) == "stale"


@pytest.mark.parametrize("buried", [1, 4])
def test_a_burial_is_taken_back_whole(buried):
    live = declaring("gommeli", 16)
    before = live.state.match
    for _ in range(buried):
        move(live)
    undo(live)
    assert live.state.match == before


def test_a_card_that_the_browser_played_goes_back_with_the_decision_before_it():
    live = declaring("ihaleli", 13)
    before = live.state.match
    move(live)
    to_own_turn(live)
    move(live, automatic=True)
    undo(live)
    assert live.state.match == before


def test_a_claim_under_way_is_called_off():
    def may_claim():
        return live.view(0).deal.can_claim

    live = practice()
    live.state = replace(live.state, secrets=(f"{51:064x}",) * 3, match=None)  # They allow a claim.
    live.time_out()
    live.play_until(may_claim)
    before = live.state.match
    live.do(ClaimRest(0, live.state.step))
    assert live.state.claim
    undo(live)
    assert (live.state.match, live.state.claim, may_claim()) == (before, None, True)


def test_a_scored_deal_stands():
    live = practice()
    live.play_until(lambda: live.deal.phase == "done")
    assert not live.view(0).practice.can_undo
    assert refusal(live, TakeBack(0, live.state.step)) == "no_undo"
    live.time_out()
    assert refusal(live, TakeBack(0, live.state.step)) == "no_undo"


@pytest.mark.parametrize("stop", [SetPaused(True), PutDown()])
def test_like_a_move_it_sets_a_stopped_match_going(stop):
    live = practice()
    move(live)
    live.do(stop)
    undo(live)
    assert not live.state.stopped


def test_there_is_no_clock_until_one_is_asked_for_and_its_move_can_be_taken_back():
    live = practice()
    before = live.state.match
    live.tick_at(10**9)
    assert (live.state.match, live.view(0).players[0].clock) == (before, None)
    live.do(SetClock(True))
    assert live.view(0).players[0].clock.ends_in == 60_000
    live.time_out()
    assert live.log[-1][1:] == (0, "pass", "clock")
    undo(live)
    live.do(SetClock(False))
    assert (live.state.match, live.state.due_at) == (before, AT_LEISURE)


def test_any_other_match_allows_neither():
    live = Live(MODES["kozmaca"], bots=(1, 2, 3))
    move(live)
    assert refusal(live, TakeBack(0, live.state.step)) == "no_practice"
    assert refusal(live, SetClock(False)) == "no_practice"
