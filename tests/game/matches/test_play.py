from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine.live import transitions
from game.engine.live.commands import AddSalt, MemberMove
from game.engine.moves import Call, parse_move
from game.engine.records.referee import judge
from game.matches.actions import play, settle
from game.matches.clocks import schedule
from game.matches.clocks.sweep import catch_up, sweep
from game.matches.models import Match, Move
from game.matches.sql import read_match
from game.sockets import announce
from game.sockets.updates import snapshot
from game.tables.models import Kind, Status
from tests.support.broker import watching_tasks
from tests.support.tables import (
    finished_table,
    fresh,
    make_move,
    next_move,
    play_deal,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def log():
    return list(Move.objects.order_by("pk").values_list("text", "source"))


def alarm_tasks(sent):
    return [task for task in sent if task.name.endswith("ring_alarm")]


def test_a_move_is_stored_and_logged_and_the_same_move_again_is_stale(members):
    table = running_table(members)
    command = next_move(table)
    play.submit(table.match_id, command)
    after = Match.objects.values().get()
    with refused("stale"):
        play.submit(table.match_id, command)
    assert Match.objects.values().get() == after
    assert log() == [("pass", "member")]


def last_seen(table):
    return snapshot(table.code).match


def submit_as_a_socket(seen, command):
    if not play.submit_together([play.Order(seen.row.as_match(), command)]):
        play.submit(seen.row.id, command)


@pytest.mark.parametrize("at_a_socket", [True, False])
def test_a_card_takes_one_commit_and_at_a_socket_no_read(members, at_a_socket):
    table = running_table(members, mode="kozmaca")
    for seat in range(4):
        make_move(table, seat, "bid 3")
    play.submit(table.match_id, next_move(table))
    command, seen = next_move(table), last_seen(table)
    with CaptureQueriesContext(connection) as queries:
        submit_as_a_socket(seen, command) if at_a_socket else play.submit(table.match_id, command)
    verbs = [query["sql"].removeprefix("1 times:").split()[0] for query in queries]
    write = {"postgresql": ["WITH"], "sqlite": ["BEGIN", "UPDATE", "INSERT", "COMMIT"]}
    assert verbs == [*([] if at_a_socket else ["SELECT"]), *write[connection.vendor]]


def test_tables_move_in_one_commit_and_whatever_is_not_plain_is_left_out(new_member):
    bidding, twice, refusing, leaving = (
        running_table([new_member() for _ in range(4)]) for _ in range(4)
    )

    def order(table, text):
        state = state_of(table)
        command = MemberMove(state.to_move[0], state.step, parse_move(text))
        return play.Order(last_seen(table).row.as_match(), command)

    plain = [order(bidding, "bid 6"), order(twice, "pass")]
    others = [order(twice, "bid 5"), order(refusing, "bid 1"), order(leaving, "leave")]
    assert play.submit_together(plain + others) == set(plain)
    assert sorted(log()) == [("bid 6", "member"), ("pass", "member")]
    assert list(bidding.lines.order_by("pk").values_list("text", "detail"))[-1] == ("bid", "6")


def test_of_two_orders_for_the_same_move_only_the_first_is_reported_done(members):
    table = running_table(members)
    seen, command = last_seen(table).row.as_match(), next_move(table)
    first, second = play.Order(seen, command), play.Order(seen, command)
    done = play.submit_together([first, second])
    assert (first in done, second in done) == (True, False)


def test_a_tables_salts_deal_in_one_commit_and_a_seats_first_stands(members):
    table = waiting_table(members, kind=Kind.PUBLIC)
    seen, salts = last_seen(table).row, tuple(f"{seat:032x}" for seat in range(4))
    orders = [play.Order(seen.as_match(), AddSalt(*each)) for each in enumerate(salts)]
    second = play.Order(seen.as_match(), AddSalt(0, "f" * 32))
    assert play.submit_together([orders[0], second, *orders[1:]]) == set(orders)
    match = fresh(table).match
    assert (match.state.salts, match.version) == (salts, seen.version + 1)
    assert list(table.lines.values_list("text", "detail")) == [("deal", "1")]


def test_sealed_bids_that_come_together_are_all_logged(members):
    table = running_table(members, mode="kozmaca")
    seen, step = last_seen(table).row, state_of(table).step
    bids = [MemberMove(seat, step, parse_move(f"bid {seat + 3}")) for seat in range(4)]
    orders = [play.Order(seen.as_match(), bid) for bid in bids]
    twice = play.Order(seen.as_match(), MemberMove(0, step, parse_move("bid 7")))
    assert play.submit_together([orders[0], twice, *orders[1:]]) == set(orders)
    assert log() == [(f"bid {seat + 3}", "member") for seat in range(4)]
    assert state_of(table).step != step


@pytest.mark.postgresql
def test_a_locked_match_holds_up_no_other(new_member):
    locked, free = (running_table([new_member() for _ in range(4)]) for _ in range(2))
    orders = [
        play.Order(last_seen(table).row.as_match(), next_move(table)) for table in (locked, free)
    ]
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("SELECT 1 FROM game_match WHERE id = %s FOR UPDATE", [locked.match_id])
        assert play.submit_together(orders) == {orders[1]}
        cursor.execute("ROLLBACK")


def test_a_stale_row_neither_repeats_a_move_nor_refuses_a_good_one(members):
    table = running_table(members)
    stale, first = last_seen(table), next_move(table)
    submit_as_a_socket(stale, first)
    with refused("stale"):
        submit_as_a_socket(stale, first)
    submit_as_a_socket(stale, next_move(table))
    assert len(log()) == 2


def test_a_row_from_moves_that_the_database_lost_is_not_written_back(members, clock):
    table = running_table(members)
    backup = Match.objects.get()
    make_move(table, state_of(table).to_move[0], "bid 5")
    lost = last_seen(table)
    backup.save()
    clock.jump(1)
    make_move(table, state_of(table).to_move[0], "pass")
    submit_as_a_socket(lost, next_move(table))
    assert [call.bid for call in state_of(table).match.deal.calls] == [None, None]


def test_a_row_from_before_a_cancellation_makes_no_move(members):
    table = running_table(members)
    stale = last_seen(table)
    settle.cancel(table.match_id)
    with refused("match_over"):
        submit_as_a_socket(stale, next_move(table))
    assert log() == []


def test_a_writer_that_was_overtaken_applies_its_command_again(members, monkeypatch):
    table = running_table(members, mode="kozmaca")
    engine = transitions.apply

    def overtaken(state, command, now):
        monkeypatch.setattr(play, "apply", engine)
        play.submit(table.match_id, MemberMove(1, state.step, Call(5)))
        return engine(state, command, now)

    monkeypatch.setattr(play, "apply", overtaken)
    make_move(table, 0, "bid 4")
    assert state_of(table).match.deal.calls == ((1, 5), (0, 4))
    assert log() == [("bid 5", "member"), ("bid 4", "member")]


def test_a_failed_publish_or_enqueue_does_not_fail_a_committed_move(members, monkeypatch, caplog):
    def down(*args, **kwargs):
        raise ConnectionError

    table = running_table(members[:1], mode="kozmaca")
    monkeypatch.setattr(announce, "get_broadcast", down)
    monkeypatch.setattr(schedule.current_app, "send_task", down)
    make_move(table, 0, "bid 4")
    assert log() == [("bid 4", "member")]
    assert [record.exc_info[0] for record in caplog.records] == [ConnectionError] * 2


def test_a_table_that_moves_in_good_time_needs_no_alarm(members, clock):
    with watching_tasks() as sent:
        table = running_table(members)
        for _ in range(3):
            clock.run(50)
            play.submit(table.match_id, next_move(table))
    assert (alarm_tasks(sent), len(log())) == ([], 3)


def test_one_alarm_serves_many_moves_and_is_set_again_when_it_rings_early(members, clock, settings):
    settings.TIME_SCALE = 0.05  # A turn is 3 s.
    with watching_tasks() as sent:
        table = running_table(members)
        for _ in range(3):
            clock.run(0.1)
            play.submit(table.match_id, next_move(table))
        [first] = alarm_tasks(sent)
        clock.jump(0.2)
        first.run()
        first.run()
        assert [task.eta for task in alarm_tasks(sent)] == [first.eta, Match.objects.get().due_at]
    assert len(log()) == 3


def test_the_sweep_sets_an_alarm_that_makes_the_timeout_move_once(members, clock):
    with watching_tasks() as sent:
        running_table(members, mode="kozmaca")
        clock.run(14)
    [due] = alarm_tasks(sent)
    assert (log(), due.eta) == ([], Match.objects.get().due_at)
    clock.jump(1)
    due.run()
    due.run()
    assert log() == [("bid 3", "clock")] * 4


def test_an_alarm_that_rings_before_its_time_comes_again(members, clock):
    with watching_tasks() as sent:
        running_table(members, mode="kozmaca")
        clock.run(14)
        [early] = alarm_tasks(sent)
        early.run()
    assert (log(), alarm_tasks(sent)) == ([], [early, early])


def test_bots_think_on_their_own_queue_and_an_old_task_does_nothing(members):
    with watching_tasks() as sent:
        running_table(members[:1], mode="kozmaca")
    [task] = [task for task in sent if task.queue == "bots"]
    with watching_tasks() as sent:
        task.run()
        task.run()
    for after_pause in sent:
        after_pause.run()
    assert [source for _, source in log()] == ["bot"]


def test_with_every_task_lost_the_sweep_alone_finishes_a_match(members, clock):
    table = running_table(members[:1], mode="kozmaca", length=1)
    clock.run(300)
    assert state_of(table).finished
    assert set(Match.objects.get().result.sources[0]) == {"bot", "clock"}


def test_an_outage_costs_nobody_a_turn_or_a_seat(members, clock):
    with watching_tasks() as sent:
        table = running_table(members, mode="kozmaca")
        clock.run(12)
    clock.jump(600)
    sent[-1].run()
    sweep()
    clock.run(14)
    assert log() == []
    assert all(player.connected and not player.is_bot for player in state_of(table).players)
    clock.run(1)
    assert len(log()) == 4


def test_one_broken_match_holds_up_no_other(new_member, clock, caplog):
    broken, sound = (running_table([new_member()], mode="kozmaca") for _ in range(2))
    Match.objects.filter(pk=broken.match_id).update(state_json='{"format": 99}')
    clock.run(16)
    assert state_of(sound).match.deal.phase == "play"
    assert f"Table {broken.pk} failed" in caplog.text


def test_a_silent_member_is_counted_down_and_taken_over(members, clock):
    table = running_table(members)
    clock.silent.add(members[2])
    clock.run(12)
    assert [player.connected for player in state_of(table).players] == [True, True, False, True]
    clock.run(53)  # The 60 s run from the ping that went unanswered, 6 s after the last answer.
    assert state_of(table).players[2].control == "member"
    clock.run(1)
    assert state_of(table).players[2].control == "stand_in"
    assert sitters(table) == members


def test_leaving_frees_the_member_at_once_and_passes_on_the_hosts_role(members):
    table = running_table(members, length=1)
    make_move(table, 0, "leave")
    assert sitters(table) == [None, *members[1:]]
    assert fresh(table).host == members[1]
    play_deal(table)
    assert judge(Match.objects.get().result.record).places[0] == 4


def test_when_all_have_left_the_bots_finish_and_the_table_closes(members):
    table = running_table(members[:1])
    make_move(table, 0, "leave")
    for _ in range(3):
        assert fresh(table).status == Status.PLAYING
        play_deal(table)
        catch_up(read_match(table.match_id))
    assert fresh(table).status == Status.CLOSED
    assert sitters(table) == [None] * 4


def test_a_finished_match_is_due_no_more(members):
    table = finished_table(members)
    assert (table.status, table.match.due_at) == (Status.FINISHED, None)
    with refused("wrong_phase"):
        make_move(table, 0, "leave")


def test_after_an_outage_between_deals_the_next_is_dealt_at_once(members, clock):
    table = running_table(members)
    play_deal(table)
    clock.jump(600)
    sweep()
    assert state_of(table).match.deal_index == 1
