"""At a live table: the open hand, burying, a claim, a newcomer, and a solo player's controls."""

from contextlib import contextmanager

import pytest

from game.engine.deal import Phase
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.live import commands
from game.engine.live.clock import LONGEST_PAUSE, Pace
from game.engine.live.events import events
from game.engine.live.recording import result_of
from game.engine.moves import parse_move
from game.engine.records.referee import judge
from game.engine.refusals import IllegalMoveError
from tests.support.live import Live


@contextmanager
def refused(live, reason):
    before = live.state
    with pytest.raises(IllegalMoveError) as error:
        yield
    assert (error.value.reason, live.state) == (reason, before)


def first_legal(live, seat):
    live.move(seat, live.view(seat).deal.legal[0])


@pytest.fixture
def pairs():
    """Eşli ihaleli, with the open hand's first card due."""
    live = Live(Ihaleli(partners=True))
    live.play_until(lambda: len(live.deal.plays) == 2)
    live.declarer, live.partner = live.deal.declarer, live.deal.open_seat
    return live


def test_the_declarer_chooses_the_open_hands_card_on_their_own_clock(pairs):
    view = pairs.view(pairs.declarer)
    assert (view.deal.to_move, view.deal.chooser) == ((pairs.partner,), pairs.declarer)
    assert [bool(player.clock) for player in view.players].index(True) == pairs.declarer
    assert pairs.view(pairs.partner).deal.legal == ()
    assert [pairs.view(seat).phrases_only for seat in range(4)].index(True) == pairs.partner

    with refused(pairs, "not_your_turn"):
        pairs.move(pairs.partner, view.deal.legal[0])
    with refused(pairs, "other_hand"):
        pairs.move(pairs.declarer, f"play {view.deal.hand[0]}")
    with refused(pairs, "not_in_hand"):
        pairs.move(pairs.declarer, f"play {pairs.deal.hands[(pairs.partner + 1) % 4][0]}")
    first_legal(pairs, pairs.declarer)
    assert pairs.log[-1][1:] == (pairs.partner, view.deal.legal[0], "partner")


def test_extra_time_comes_once_a_trick():
    live = Live(Ihaleli(partners=True))
    live.play_until(lambda: live.deal.phase is Phase.PLAY)
    declarer = live.deal.declarer
    live.now = 31_000
    live.play_until(lambda: len(live.deal.plays) == 2)
    assert live.view(None).players[declarer].clock.extra == 0
    live.play_until(lambda: live.deal.winners and live.state.to_choose == (declarer,))
    assert live.view(None).players[declarer].clock.extra == 30_000


def test_a_timeout_at_the_open_hand_counts_against_the_declarer(pairs):
    pairs.time_out()
    timeouts = [pairs.state.players[seat].timeouts for seat in (pairs.declarer, pairs.partner)]
    assert (pairs.log[-1][1], timeouts) == (pairs.partner, [1, 0])


def test_the_partner_plays_both_hands_for_a_declarer_who_is_taken_over(pairs):
    pairs.now = 59_000
    pairs.drop_until_taken_over(pairs.declarer)
    assert pairs.view(None).players[pairs.partner].clock.ends_in == 60_000
    pairs.play_until(lambda: pairs.deal.to_move == (pairs.declarer,))
    first_legal(pairs, pairs.partner)
    assert (pairs.log[-1][1], pairs.log[-1][3]) == (pairs.declarer, "partner")

    pairs.do(commands.ConnectionLost(pairs.partner, pairs.now))
    pairs.play_until(lambda: pairs.deal.to_move == (pairs.partner,))
    assert pairs.state.bots_to_move == (pairs.declarer,)


def test_an_away_declarer_has_both_hands_again_when_back(pairs):
    while not pairs.state.players[pairs.declarer].away:
        pairs.play_until(lambda: pairs.state.to_choose == (pairs.declarer,))
        pairs.time_out()
    pairs.play_until(lambda: pairs.deal.to_move == (pairs.declarer,))
    assert pairs.state.to_choose == (pairs.partner,)
    pairs.do(commands.ComeBack(pairs.declarer))
    assert pairs.state.to_choose == (pairs.declarer,)


@pytest.mark.parametrize(("blind", "cards"), [(False, 20), (True, 16)])
def test_burying_is_one_turn_which_the_clock_finishes(blind, cards):
    live = Live(Gommeli(blind=blind))
    live.play_until(lambda: live.deal.phase is Phase.BURY)
    declarer, step, due_at = live.deal.declarer, live.state.step, live.state.due_at
    highest = live.view(declarer).deal.legal[0]
    assert len(live.view(declarer).deal.legal) == cards

    live.now += 20_000
    live.move(declarer, highest)
    assert live.state.due_at == due_at
    with refused(live, "stale"):
        live.move(declarer, highest, step)
    live.time_out()
    assert (live.deal.phase, len(live.deal.hands[declarer])) == (Phase.PLAY, 16)
    assert f"bury {live.deal.buried[0]}" == highest
    assert live.state.players[declarer].missed_turns == 1
    with refused(live, "wrong_phase"):
        live.move(declarer, f"bury {live.deal.hands[declarer][0]}")


def test_an_open_nil_is_announced_as_a_nil():
    live = Live(KozMaca(open_bids=True))
    before, (seat,) = live.state, live.state.to_move
    live.move(seat, "bid 0")
    assert [event[:2] for event in events(before, live.state)] == [("nil", seat)]


def test_a_claim_is_played_out_a_trick_at_a_time_as_ordinary_moves():
    live = Live(Ihaleli(), length=11)
    with refused(live, "no_claim"):
        live.do(commands.ClaimRest(live.state.to_move[0], live.state.step))

    def long_claim():
        return any(live.view(s).deal.can_claim and len(live.deal.hands[s]) > 1 for s in range(4))

    live.play_until(long_claim)
    (seat,), taken = live.state.to_move, len(live.deal.winners)
    live.do(commands.ClaimRest(seat, live.state.step))
    assert (len(live.deal.winners), live.view(None).deal.claimed_by) == (taken + 1, seat)
    assert not any(player.clock for player in live.view(seat).players)
    with refused(live, "stale"):
        live.move(seat, f"play {live.deal.hands[seat][0]}")

    live.play_until(lambda: live.deal.phase is Phase.DONE)
    assert (set(live.deal.winners[taken:]), live.state.claim) == ({seat}, None)
    assert not any(player.timeouts for player in live.state.players)
    live.play_until(lambda: live.state.finished)
    assert judge(result_of(live.state, live.log).record).clean


def test_a_newcomer_goes_on_with_a_bots_hand_and_the_record_keeps_the_bot():
    live = Live(Ihaleli(), length=1, bots=[1, 2])
    live.play_until(lambda: live.state.to_move == (1,))
    live.now += 600
    live.do(commands.TakeBotSeat(1))
    assert live.view(1).players[1].clock.ends_in == 60_000
    for seat in (0, 1):
        with refused(live, "stale"):
            live.do(commands.TakeBotSeat(seat))
    live.move(1, "leave")
    live.play_until(lambda: live.state.finished)
    record = result_of(live.state, live.log).record
    assert (record.bots, judge(record).clean) == ((1, 2), True)


def test_a_paused_match_waits_even_for_a_locked_phone_but_not_for_ever():
    live = Live(Ihaleli(), bots=[1, 2, 3])
    live.do(commands.SetPaused(True))
    live.do(commands.ConnectionLost(0, live.now))
    live.tick_at(LONGEST_PAUSE - 1)
    assert (live.log, live.state.bots_to_move, live.view(0).paused) == ([], (), True)
    live.time_out()
    assert (live.view(0).paused, live.view(0).players[0].takeover_in) == (False, 60_000)


def test_a_solo_player_sets_the_pace():
    live = Live(KozMaca(), bots=[1, 2, 3])
    usual = live.state.bots_move_at
    live.do(commands.SetPace(Pace.SLOW))
    assert live.state.bots_move_at == 2 * usual > 0
    before = live.state
    live.do(commands.DealNow())
    assert live.state == before
    live.play_until(lambda: live.deal.phase is Phase.DONE)
    live.do(commands.DealNow())
    assert live.state.match.deal_index == 1


def test_a_card_that_the_browser_plays_does_not_end_being_away():
    live = Live(Ihaleli())
    while not live.state.players[0].away:
        live.time_out()
    live.play_until(lambda: live.state.to_move == (0,))
    move = parse_move(live.view(0).deal.legal[0])
    live.do(commands.MemberMove(0, live.state.step, move, automatic=True))
    assert live.state.players[0].away
