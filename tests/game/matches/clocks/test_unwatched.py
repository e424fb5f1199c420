"""A match waits while nobody is there, and what becomes of it if nobody comes back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Member
from game.engine.live.commands import AddSalt
from game.engine.live.views import match_view
from game.matches.actions import play
from game.matches.clocks import presence
from game.matches.clocks.sweep import catch_up
from game.matches.models import Match, Move
from game.matches.sql import read_match
from game.tables.actions import departure, lobby
from game.tables.models import Kind, Seat, Status
from ledger import amounts
from ledger.models import Account, RatingChange
from tests.support.broker import watching_tasks
from tests.support.gold import assert_books_balance
from tests.support.tables import fresh, make_move, play_deal, running_table, state_of
from tests.support.tournaments import play_out, running_matches, started_tournament

MINUTES = 60
NOTICED = 12


@pytest.fixture
def table(members, clock):
    return running_table(members, mode="kozmaca", kind=Kind.PUBLIC, stake=500, length=1)


def come_back(clock, member):
    clock.silent.discard(member)
    seat = Seat.objects.select_related("table").get(member=member)
    presence.report_back(seat.pk, seat.table.match_id, seat.position)


def later(clock, seconds):
    clock.skip_to(timezone.now() + timedelta(seconds=seconds - 2))
    clock.run(2)


def controls(table):
    return [player.control for player in state_of(table).players]


@pytest.mark.parametrize("dies_at", [0, 6, 12])
def test_a_dead_proxy_costs_no_turn_though_it_ends_before_the_silence_is_noticed(
    table, members, clock, dies_at
):
    clock.run(dies_at)
    clock.silent.update(members)
    clock.run(NOTICED)
    later(clock, 4 * MINUTES)
    assert not Move.objects.exists()
    assert controls(table) == ["member"] * 4
    view = match_view(state_of(table), None, now=0)
    assert view.unwatched
    assert {(player.clock, player.takeover_in) for player in view.players} == {(None, None)}


def test_a_clock_that_is_held_sets_off_no_alarms(table, members, clock, transactional_db):
    clock.run(10)
    clock.silent.update(members)
    clock.run(6)
    with watching_tasks() as sent:
        catch_up(read_match(table.match_id))
    assert (sent, Move.objects.count()) == ([], 0)
    clock.silent.clear()
    clock.run(1)
    assert Move.objects.count() == 4


def test_the_first_who_is_back_starts_a_whole_turn_and_the_others_minute(members, clock):
    table = running_table(members)
    clock.silent.update(members)
    clock.run(NOTICED)
    later(clock, 29 * MINUTES)
    come_back(clock, members[2])
    clock.run(59)
    assert (controls(table), Move.objects.count()) == (["member"] * 4, 0)
    clock.run(1)
    assert controls(table) == ["stand_in", "stand_in", "member", "stand_in"]


@pytest.mark.parametrize("apart", [0, 58])
def test_those_who_fell_silent_together_get_their_stakes_back(table, members, clock, apart):
    clock.silent.update(members[1:])
    clock.run(apart)
    clock.silent.add(members[0])
    clock.run(NOTICED)
    later(clock, 30 * MINUTES - 4)
    assert fresh(table).status == Status.PLAYING
    clock.run(4)
    assert fresh(table).match.cancelled_at
    assert [Account.objects.get(member=m).balance for m in members] == [amounts.WELCOME] * 4
    assert not RatingChange.objects.exists()
    assert not Seat.objects.exists()
    assert_books_balance()


def test_whoever_stayed_on_alone_cannot_escape_by_going_too(table, members, clock):
    clock.silent.update(members[1:])
    clock.run(62)
    clock.silent.add(members[0])
    clock.run(NOTICED)
    clock.jump(10)  # An outage must not make them all seem to have gone at once.
    clock.run(2)
    later(clock, 30 * MINUTES)
    assert controls(table) == ["left"] * 4
    play_deal(table)
    assert fresh(table).match.result.standings.forfeits == (0, 1, 2, 3)
    assert RatingChange.objects.count() == 4
    assert_books_balance()


def test_the_half_hour_starts_afresh_after_the_site_was_down(table, members, clock):
    clock.silent.update(members)
    clock.run(NOTICED)
    clock.jump(60 * MINUTES)
    clock.run(2)
    later(clock, 29 * MINUTES)
    assert state_of(table).unwatched
    assert fresh(table).status == Status.PLAYING


def test_it_waits_when_the_last_who_was_there_leaves_and_ends_when_all_have(members, clock):
    table = running_table(members[:2])
    clock.silent.add(members[1])
    clock.run(NOTICED)
    make_move(table, 0, "leave")
    clock.run(2)
    assert state_of(table).unwatched
    departure.vacate_seat(members[1])
    assert state_of(table).bots_to_move


def test_a_match_that_nobody_came_to_is_not_dealt(members, clock):
    clock.silent.add(members[0])
    table = lobby.quick_play(members[0], "ihaleli")
    clock.run(30)
    table = fresh(table)
    assert (state_of(table).match, state_of(table).unwatched) == (None, True)
    play.submit(table.match_id, AddSalt(0, "5" * 32))
    assert state_of(table).to_move
    assert not state_of(table).unwatched


@pytest.fixture
def round_of_two(new_member, clock):
    players = [new_member() for _ in range(8)]
    matches = running_matches(started_tournament(players[0], players))
    return matches, [[player.member for player in match.players.all()] for match in matches]


def waiting(matches):
    return [Match.objects.get(pk=match.pk).unwatched for match in matches]


def test_a_tournaments_table_waits_only_while_the_whole_round_is_silent(round_of_two, clock):
    matches, (here, there) = round_of_two
    clock.silent.update(here)
    clock.run(20)
    assert waiting(matches) == [False, False]
    assert state_of(matches[0].table).match
    clock.silent.update(there)
    clock.run(NOTICED)
    later(clock, 4 * MINUTES)
    assert waiting(matches) == [True, True]
    assert controls(matches[0].table) == ["member"] * 4
    come_back(clock, there[0])
    clock.run(2)
    assert waiting(matches) == [False, False]
    clock.run(60)
    assert controls(matches[0].table) == ["stand_in"] * 4


def test_those_who_have_finished_are_not_kept_waiting_by_an_empty_table(round_of_two, clock):
    matches, (here, there) = round_of_two
    play_out(matches[1])
    clock.silent.update(here + there)
    for _ in range(4):
        Member.objects.filter(pk=there[0].pk).update(seen_at=timezone.now())
        clock.run(24)
    assert controls(matches[0].table) == ["stand_in"] * 4
