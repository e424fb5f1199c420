"""Nothing waits for an hour because the server's clock was set back by one."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.models import OutgoingEmail
from game.engine.live.commands import SetPaused
from game.matches.actions import play
from game.matches.clocks import uptime
from game.matches.clocks.models import Vitals
from game.matches.clocks.sweep import sweep
from game.matches.models import Move
from game.tables.actions import lobby
from game.tables.models import Kind, Seat, Status
from game.times import to_millis
from game.tournaments.models import Tournament
from tests.support.tables import fresh, play_deal, running_table, state_of, waiting_table
from tests.support.tournaments import new_tournament

HOUR = 3600


@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_a_turn_starts_afresh_and_runs_out(members, clock, jump):
    running_table(members, mode="kozmaca")
    clock.run(10)
    clock.jump(jump)
    sweep()
    clock.run(14)
    assert not Move.objects.exists()
    clock.run(1)
    assert Move.objects.count() == 4


def test_the_next_deal_comes_and_a_pause_ends(members, clock):
    between_deals = running_table(members[:1])
    play_deal(between_deals)
    paused = running_table(members[1:2], kind=Kind.PRACTICE)
    play.steer_solo(paused.match_id, SetPaused(True))
    clock.jump(-HOUR)
    sweep()
    assert state_of(paused).paused_until == to_millis(timezone.now() + timedelta(minutes=30))
    clock.run(8)
    assert state_of(between_deals).match.deal_index == 1


def test_quick_play_gets_its_bots_whether_it_began_before_or_after(members, clock):
    before = lobby.quick_play(members[0], "ihaleli")
    clock.jump(-HOUR)
    after = lobby.quick_play(members[1], "kozmaca")
    clock.run(4)
    assert {fresh(before).status, fresh(after).status} == {Status.WAITING}
    clock.run(4)
    assert {fresh(before).status, fresh(after).status} == {Status.PLAYING}


def test_one_who_has_gone_is_not_taken_for_present(members, clock):
    waiting_table(members[:2], stake=100)
    clock.silent.add(members[1])
    clock.run(20)
    clock.jump(-HOUR)
    sweep()
    assert [seat.member for seat in Seat.objects.present()] == members[:1]


def test_a_break_a_letter_and_the_cache_do_not_wait(members, clock):
    minute = timedelta(minutes=1)
    new_tournament(members[0])
    Tournament.objects.update(next_round_at=timezone.now() + minute)
    OutgoingEmail.objects.create(due_at=timezone.now() + minute)
    cache.set("lobby", "as it was", 1)
    clock.jump(-HOUR)
    sweep()
    sweep()
    due = Tournament.objects.get().next_round_at, OutgoingEmail.objects.get().due_at
    assert due == (timezone.now() + minute,) * 2
    assert cache.get("lobby") is None


def test_a_pulse_from_the_future_is_no_sign_of_life(client, clock):
    web = uptime.note_web(None, 0, [])
    clock.jump(-HOUR)
    assert client.get("/healthz").json()["sweep"] is False
    assert Vitals.read().living == []
    assert uptime.note_web(web, 0, []) != web
    sweep()
    assert client.get("/healthz").status_code == 200
