"""An outage of ours costs no turn and no seat, and a table that keeps failing is given up."""

import pytest
from django.db import connection
from django.utils import timezone

from game import tasks
from game.matches.clocks import uptime
from game.matches.clocks.models import Uptime, Vitals
from game.matches.clocks.sweep import sweep
from game.matches.models import Match, Move
from game.tables.actions import rematch
from game.tables.models import Status
from game.times import to_millis
from ledger import amounts
from ledger.models import Account
from tests.support.broker import watching_tasks
from tests.support.tables import finished_table, fresh, running_table, sitters, state_of

TURN = 15


def serve(clock, seconds, *names, tables=()):
    """Time passes with these web processes alive. Gives the names that they end up with."""
    for _ in range(seconds):
        clock.run(1)
        names = [uptime.note_web(name, 0, tables) for name in names]
    return names


def test_while_only_the_web_processes_are_down_every_table_waits(members, clock):
    with watching_tasks() as sent:
        table = running_table(members, mode="kozmaca")
    serve(clock, 5, None)
    clock.silent.update(members)
    clock.run(300)
    for alarm in sent:
        alarm.run()
    assert not Move.objects.exists()

    clock.silent.clear()
    web = serve(clock, TURN, uptime.note_web(None, 0, []))
    assert not Move.objects.exists()
    assert all(player.connected and not player.is_bot for player in state_of(table).players)
    serve(clock, 1, *web)
    assert Move.objects.count() == 4


def test_a_web_process_that_stops_restarts_the_clocks_of_its_own_tables_once(
    members, new_member, clock
):
    its_own = running_table(members, mode="kozmaca")
    another = running_table([new_member() for _ in members], mode="kozmaca")
    survivor, _ = serve(clock, TURN - 3, None, None, tables=[its_own.pk])
    serve(clock, 3, survivor)
    assert another.match.moves.count() == 4
    serve(clock, TURN - 2, survivor)
    assert not its_own.match.moves.exists()
    serve(clock, 1, survivor)
    assert its_own.match.moves.count() == 4
    assert Uptime.objects.count() == 2


def test_a_gap_is_noticed_even_if_it_is_over_before_the_sweep_looks(members, clock):
    running_table(members, mode="kozmaca")
    [web] = serve(clock, TURN - 1, None)
    clock.jump(3)
    uptime.note_web(web, 0, [])
    sweep()
    assert not Move.objects.exists()


def test_a_query_that_waited_out_an_outage_sees_it(clock):
    def after_a_wait(execute, *arguments):
        clock.jump(20)
        return execute(*arguments)

    assert Vitals.read().steady
    with connection.execute_wrapper(after_a_wait):
        assert not Vitals.read().steady


def test_the_time_to_accept_a_rematch_starts_afresh(members, clock):
    table = finished_table(members)
    rematch.accept(table.pk, members[0])
    clock.jump(3600)
    clock.run(28)
    assert sitters(table) == members
    clock.run(6)
    assert sitters(table) == [members[0], None, None, None]


@pytest.fixture
def broken(members, clock):
    table = running_table(members, mode="kozmaca", stake=500)
    Match.objects.filter(pk=table.match_id).update(state_json='{"format": 99}')
    return table


def test_a_table_that_keeps_failing_is_cancelled_and_refunded(broken, members, clock, caplog):
    clock.run(TURN + 9)
    assert fresh(broken).status == Status.PLAYING
    clock.run(2)
    assert fresh(broken).status == Status.CLOSED
    assert [Account.objects.get(member=m).balance for m in members] == [amounts.WELCOME] * 4
    assert f"Table {broken.pk} kept failing" in caplog.text
    assert broken.code not in caplog.text


def test_an_outage_does_not_count_as_time_spent_failing(broken, clock):
    clock.jump(600)
    clock.run(10)
    assert fresh(broken).status == Status.PLAYING
    clock.run(2)
    assert fresh(broken).status == Status.CLOSED


def test_a_task_that_fails_names_its_table(broken, caplog):
    now = timezone.now()
    Match.objects.update(alarm_at=now)
    tasks.ring_alarm(broken.match_id, to_millis(now))
    assert [record.message for record in caplog.records] == [f"Table {broken.pk} failed"]
