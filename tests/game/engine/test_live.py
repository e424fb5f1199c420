"""Clocks, salts, dropping out and leaving, with time passed in by hand."""

import pytest

from game.engine import shuffle
from game.engine.cards import sort_hand
from game.engine.games import Ihaleli, KozMaca, Speed
from game.engine.live.clock import Timing
from game.engine.live.commands import (
    AddSalt,
    BotMove,
    ComeBack,
    ConnectionFound,
    ConnectionLost,
    Resume,
    Tick,
)
from game.engine.live.views import match_view
from game.engine.moves import parse_move
from game.engine.refusals import IllegalMoveError
from tests.support.live import SALT, Live

SEATS = (0, 1, 2, 3)


def test_cards_are_dealt_when_the_last_salt_is_in_and_the_first_salt_stands():
    live = Live(Ihaleli(), bots=[1, 3], salted=False)
    live.do(AddSalt(0, SALT))
    live.do(AddSalt(0, "6" * 32))
    live.do(AddSalt(1, "7" * 32))
    assert live.state.match is None
    assert match_view(live.state, 2, 0).shuffle.salts is None
    live.do(AddSalt(2, "8" * 32))
    salts = (SALT, "", "8" * 32, "")
    assert live.state.salts == salts
    assert live.deal.hands == tuple(
        map(sort_hand, shuffle.shuffled(Ihaleli(), live.state.secrets[0], salts).hands)
    )


def test_a_salt_that_takes_over_ten_seconds_is_empty():
    live = Live(Ihaleli(), salted=False)
    live.tick_at(9_999)
    assert live.state.match is None
    live.tick_at(10_000)
    live.do(AddSalt(0, SALT))
    assert live.state.match is not None
    assert live.state.salts == ("",) * 4


@pytest.mark.parametrize(
    ("game", "speed", "allowed", "moves"),
    [
        (Ihaleli(), Speed.LONG, 60_000, ["pass"]),
        (Ihaleli(), Speed.FAST, 8_000, ["pass"]),
        (KozMaca(), Speed.CALM, 25_000, ["bid 3"] * 4),
        (KozMaca(), Speed.NORMAL, 15_000, ["bid 3"] * 4),
        (KozMaca(), Speed.FAST, 8_000, ["bid 3"] * 4),
    ],
)
def test_the_time_for_a_move(game, speed, allowed, moves):
    live = Live(game, speed=speed)
    live.tick_at(allowed - 1)
    assert live.log == []
    live.tick_at(allowed)
    assert [(text, source) for _, _, text, source in live.log] == [(m, "clock") for m in moves]


def test_the_time_scale_multiplies_clocks_and_pauses():
    timing = Timing.of(Speed.LONG, scale=0.1)
    assert (timing.turn, timing.extra, timing.takeover, timing.deal_pause) == (
        3000,
        3000,
        6000,
        700,
    )


def test_sealed_bids_share_a_step_and_a_clock():
    live = Live(KozMaca())
    step, live.now = live.state.step, 10_000
    live.move(2, "bid 5")
    assert (live.state.step, live.state.due_at) == (step, 15_000)


def test_pauses_cost_nobody_time():
    live = Live(KozMaca())
    live.play_until(lambda: live.deal.winners)
    assert live.state.due_at == 1_000 + 15_000
    live.play_until(lambda: live.state.match.deal_index == 1)
    assert (live.now, live.state.due_at) == (7_000, 7_000 + 15_000)


def test_a_move_for_an_old_position_is_stale_but_a_surrender_needs_only_the_deal():
    live = Live(KozMaca())
    live.play_until(lambda: live.deal.phase == "play")
    old = live.state.step
    live.play_until(lambda: live.deal.plays)
    seat = live.state.to_move[0]
    with pytest.raises(IllegalMoveError, match="stale"):
        live.move(seat, str(live.deal.legal_moves(seat)[0]), step=old)
    cost = match_view(live.state, seat, 0).surrender
    live.move(seat, "surrender", step=old)
    assert live.state.match.sheet[0].points == cost.points
    live.play_until(lambda: live.deal.phase == "play")
    with pytest.raises(IllegalMoveError, match="stale"):
        live.move(seat, "surrender", step=old)


def away_in_turn():
    """Seat 0 has let two turns in a row run out, and is to move again."""
    live = Live(KozMaca())
    for seat in (1, 2, 3):
        live.move(seat, "bid 3")
    for _ in range(2):
        assert not live.state.players[0].away
        live.time_out()
        live.play_until(lambda: live.state.to_move == (0,))
    return live


def test_two_missed_turns_shorten_the_clock_until_im_back():
    live = away_in_turn()
    assert live.state.due_at == live.state.clock_starts + 3_000
    live.do(ComeBack(0))
    assert live.state.due_at == live.state.clock_starts + 15_000


def test_a_move_also_ends_being_away():
    live = away_in_turn()
    live.move(0, str(live.deal.legal_moves(0)[0]))
    assert not live.state.players[0].away


def test_turns_missed_while_disconnected_do_not_count_towards_away():
    live = Live(KozMaca())
    live.do(ConnectionLost(0, since=0))
    live.time_out()
    assert [player.missed_turns for player in live.state.players] == [0, 1, 1, 1]


def test_back_within_a_minute_the_player_goes_on():
    live = Live(Ihaleli())
    live.do(ConnectionLost(0, since=0))
    live.tick_at(59_999)
    assert match_view(live.state, 1, live.now).players[0].takeover_in == 1
    live.do(ConnectionFound(0))
    live.tick_at(60_000)
    assert live.state.players[0].control == "member"


def test_after_a_takeover_the_seat_comes_back_with_the_next_deal():
    live = Live(KozMaca())
    live.drop_until_taken_over(0)
    live.do(ConnectionFound(0))
    assert len(match_view(live.state, 0, 0).deal.hand) == 13
    with pytest.raises(IllegalMoveError, match="taken_over"):
        live.move(0, "bid 3")
    live.play_until(lambda: live.state.match.deal_index == 1)
    with pytest.raises(IllegalMoveError, match="stale"):
        live.do(BotMove(0, live.state.step, parse_move("bid 3")))
    live.move(0, "bid 4")
    assert live.log[-1] == (1, 0, "bid 4", "member")


@pytest.mark.parametrize(
    ("drops_in_deal", "returns", "left"), [(1, False, {0}), (1, True, set()), (2, False, set())]
)
def test_missing_a_whole_deal_and_staying_gone_counts_as_leaving(drops_in_deal, returns, left):
    live = Live(Ihaleli())
    live.play_until(lambda: live.state.match.deal_index == drops_in_deal and live.deal.plays)
    live.drop_until_taken_over(0)
    live.play_until(lambda: live.state.match.deal_index == 2 and len(live.deal.plays) == 51)
    if returns:
        live.do(ConnectionFound(0))
    live.play_until(lambda: live.state.finished)
    assert live.state.match.left == left
    assert (live.log[-2] == (2, 0, "leave", "clock")) == bool(left)


def test_looking_in_for_a_moment_does_not_undo_a_missed_deal():
    live = Live(Ihaleli())
    live.drop_until_taken_over(0)
    live.play_until(lambda: live.state.match.deal_index == 2)
    live.do(ConnectionFound(0))
    live.do(ConnectionLost(0, since=live.now))
    live.play_until(lambda: live.state.finished)
    assert live.state.match.left == {0}


def test_a_player_who_came_back_to_play_may_drop_briefly_at_the_end():
    live = Live(Ihaleli())
    live.drop_until_taken_over(0)
    live.play_until(lambda: len(live.state.match.sheet) == 2)
    live.do(ConnectionFound(0))
    live.play_until(lambda: live.state.match.deal_index == 2)
    live.do(ConnectionLost(0, since=live.now))
    live.play_until(lambda: live.state.finished)
    assert live.state.match.left == set()


def test_leaving_between_deals_is_the_next_deals_first_move():
    live = Live(Ihaleli())
    live.play_until(lambda: live.deal.phase == "done")
    live.move(1, "leave")
    live.time_out()
    assert live.log[-1] == (1, 1, "leave", "member")
    with pytest.raises(IllegalMoveError, match="no_seat"):
        live.move(1, "leave")


def test_once_every_member_has_left_the_bots_do_not_pause():
    live = Live(Ihaleli(), bots=[1, 2, 3], salted=False)
    live.move(0, "leave")
    assert live.state.bots_move_at == 0
    live.play_until(lambda: live.state.finished)
    assert live.now == 0


def test_after_an_outage_the_clock_and_the_minute_start_afresh():
    live = Live(KozMaca())
    live.do(ConnectionLost(1, since=0))
    live.now = 500_000
    live.do(Resume())
    live.do(Tick())
    assert live.log == []
    assert (live.state.due_at, live.state.takeover_at(1)) == (515_000, 560_000)
