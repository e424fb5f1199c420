"""Two requests at once, in real threads on the real database. Either may win; both end cleanly."""

from functools import partial

import pytest
from django.utils import timezone

from game.engine.live.commands import TakeBack
from game.matches.actions import bot_moves, play
from game.matches.clocks import presence, sweep
from game.matches.models import Match, Move
from game.matches.sql import read_match
from game.tables.actions import lobby, offers, rematch, seating
from game.tables.models import Kind, Seat, Status, Table
from game.times import to_millis
from tests.support.tables import (
    finished_table,
    fresh,
    make_move,
    next_move,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


@pytest.mark.parametrize(
    ("kind", "loss"), [(Kind.PRIVATE, "table_full"), (Kind.PUBLIC, "already_started")]
)
def test_two_members_take_the_last_seat(race, members, new_member, kind, loss):
    table = waiting_table(members[:3], kind=kind)
    rivals = [members[3], new_member()]
    outcomes = race(*(partial(lobby.join, table.pk, rival) for rival in rivals))
    assert set(outcomes) == {"ok", loss}
    assert sitters(table)[3] == rivals[outcomes.index("ok")]


def test_a_doubled_undo_races_a_bots_move(race, member):
    table = running_table([member], kind=Kind.PRACTICE, mode="kozmaca")
    make_move(table, 0, "bid 3")
    match = Match.objects.get()
    undo = partial(play.submit, match.pk, TakeBack(0, match.state.step))
    outcomes = race(undo, undo, partial(bot_moves.move_at_once, match))
    assert sorted(outcomes) == ["ok", "ok", "stale"]
    assert (state_of(table).match.deal.calls, Move.objects.count()) == ((), 0)


def test_two_newcomers_take_the_last_bots_seat(race, members, new_member):
    table = running_table(members[:3], kind=Kind.PUBLIC)
    rivals = [members[3], new_member()]
    outcomes = race(*(partial(lobby.join, table.pk, rival) for rival in rivals))
    assert set(outcomes) == {"ok", "already_started"}
    assert table.match.players.get(seat=3).member == rivals[outcomes.index("ok")]


@pytest.mark.parametrize("stake", [0, 100])
def test_those_who_press_quick_play_together_meet_at_one_table(race, members, stake):
    outcomes = race(*(partial(lobby.quick_play, member, "ihaleli", stake) for member in members))
    assert (outcomes, Table.objects.get().status) == (["ok"] * 4, Status.PLAYING)


@pytest.mark.parametrize("seconds", [0, 8], ids=["waiting", "bots have come"])
def test_two_who_take_each_others_offer_end_at_one_table(race, members, clock, seconds):
    first = lobby.quick_play(members[0], "ihaleli")
    second = lobby.quick_play(members[1], "kozmaca")
    clock.run(seconds)
    taps = partial(offers.take, second.pk, members[0]), partial(offers.take, first.pk, members[1])
    assert race(*taps) == ["ok"] * 2
    assert set(members[:2]) <= set(sitters(Table.objects.exclude(status=Status.CLOSED).get()))


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_double_tap_on_solo_makes_one_match(race, members, earlier):
    if earlier:
        running_table(members[:1], kind=Kind.PRACTICE)
    assert race(*[partial(lobby.practise, members[0], "ihaleli")] * 2) == ["ok"] * 2
    assert Match.objects.count() == earlier + 1


def test_one_member_joins_two_tables(race, members):
    tables = [waiting_table([host]) for host in members[:2]]
    outcomes = race(*(partial(lobby.join, table.pk, members[2]) for table in tables))
    assert set(outcomes) == {"ok", "already_seated"}
    assert Seat.objects.get(member=members[2]).table == tables[outcomes.index("ok")]


def test_the_host_starts_while_someone_leaves(race, members):
    table = waiting_table(members[:2])
    outcomes = race(
        partial(seating.start, table.pk, members[0], table.version),
        partial(seating.stand_up, table.pk, members[1]),
    )
    assert (outcomes, fresh(table).status, sitters(table)[1]) in [
        (["ok", "already_started"], Status.PLAYING, members[1]),
        (["table_changed", "ok"], Status.WAITING, None),
    ]


def test_the_same_move_from_two_tabs(race, members):
    table = running_table(members)
    outcomes = race(*[partial(play.submit, table.match_id, next_move(table))] * 2)
    assert (set(outcomes), Move.objects.count()) == ({"ok", "stale"}, 1)


def test_four_sealed_bids_at_once(race, members):
    table = running_table(members, mode="kozmaca")
    outcomes = race(*(partial(make_move, table, seat, f"bid {seat + 3}") for seat in range(4)))
    assert (outcomes, state_of(table).match.deal.bids) == (["ok"] * 4, (3, 4, 5, 6))


def test_a_move_against_its_own_timeout(race, members, clock):
    table = running_table(members)
    move = partial(play.submit, table.match_id, next_move(table))
    clock.jump(60)
    outcome, _ = race(move, partial(sweep.catch_up, read_match(table.match_id)))
    assert (outcome, Move.objects.get().source) in [("ok", "member"), ("stale", "clock")]


def test_a_return_against_the_takeover(race, members, clock):
    table = running_table(members)
    clock.silent.add(members[0])
    clock.run(64)
    clock.jump(2)
    assert state_of(table).takeover_at(0) == to_millis(timezone.now())
    race(
        partial(presence.report_back, Seat.objects.get(member=members[0]).pk, table.match_id, 0),
        partial(sweep.catch_up, read_match(table.match_id)),
    )
    # Whoever won, the member is known to be back, and so plays the next deal at the latest.
    assert state_of(table).players[0].at_new_deal().control == "member"


def test_everyone_accepts_a_rematch_at_once(race, members):
    table = finished_table(members)
    assert race(*(partial(rematch.accept, table.pk, member) for member in members)) == ["ok"] * 4
    assert (fresh(table).status, Match.objects.count()) == (Status.PLAYING, 2)
