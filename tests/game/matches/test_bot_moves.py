"""Which level moves for a seat, and what happens when the expert cannot."""

import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from game import bots
from game.bots.expert import readiness, search
from game.engine.moves import Call
from game.engine.timeouts import timeout_move
from game.matches.actions import bot_moves
from game.matches.clocks.sweep import sweep
from game.matches.models import Match, Move
from game.tables.models import BotLevel
from game.times import from_millis
from tests.support.broker import watching_tasks
from tests.support.tables import make_move, running_table, state_of

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The levels that were asked for a move."""
    bots.warm_up(settings.CACHE_DIR)
    levels, choose = [], bots.choose

    def noting(view, level, seed):
        assert not connection.in_atomic_block
        levels.append(level)
        return choose(view, level, seed)

    monkeypatch.setattr(bots, "choose", noting)
    return levels


@pytest.fixture
def table(members):
    return running_table(members[:1], mode="kozmaca", bot_level=BotLevel.EXPERT)


def run_task(table):
    """Gives the number of moves made so far."""
    for task in think(table):
        if len(task.args) == 3:  # with a move
            task.run()
    return Move.objects.filter(source="bot").count()


def think(table):
    with watching_tasks() as sent:
        bot_moves.move_bot(table.match_id, Match.objects.get(pk=table.match_id).version)
    return sent


def test_a_bot_thinks_as_its_pause_begins_and_moves_as_it_ends(members, asked):
    with watching_tasks() as sent:
        table = running_table(members[:1], mode="kozmaca", bot_level=BotLevel.EXPERT)
    assert {task.eta for task in sent if task.name.endswith("move_bot")} == {timezone.now()}
    [move] = think(table)
    assert (asked, Move.objects.count()) == (["expert"], 0)
    assert move.eta == from_millis(state_of(table).bots_move_at) > timezone.now()
    move.run()
    assert (asked, Move.objects.get().text) == (["expert"], move.args[-1])


def test_a_bot_that_needs_no_time_takes_one_task_and_no_alarm(members, clock, asked):
    table = running_table(members[:1], mode="kozmaca")
    with watching_tasks() as sent:
        make_move(table, 0, "bid 3")
        sweep()
    [move] = sent
    assert move.eta == from_millis(state_of(table).bots_move_at)
    clock.skip_to(move.eta)
    move.run()
    assert (asked, Move.objects.filter(source="bot").count()) == (["medium"], 1)


def test_a_choice_is_dropped_if_the_match_changes_during_the_pause(table):
    [move] = think(table)
    make_move(table, 0, "bid 3")
    move.run()
    assert not Move.objects.filter(source="bot").exists()


@pytest.mark.parametrize(
    ("chosen", "stake", "level"),
    [*((level, 0, level) for level in BotLevel.values), ("easy", 100, "expert")],
)
def test_the_host_picks_the_level_unless_gold_is_at_stake(members, asked, chosen, stake, level):
    table = running_table(members[:1], mode="kozmaca", bot_level=chosen, stake=stake)
    assert (run_task(table), asked) == (1, [level])


def test_a_seat_that_was_left_gets_medium_and_so_do_all_once_no_member_is_left(members, asked):
    table = running_table(members[:2], mode="kozmaca", bot_level=BotLevel.EXPERT)
    make_move(table, 0, "leave")
    run_task(table)
    run_task(table)
    make_move(table, 1, "leave")
    run_task(table)
    run_task(table)
    assert asked == ["medium", "expert", "medium", "medium"]


def test_a_seat_that_is_taken_over_gets_medium(members, clock, asked):
    table = running_table(members, mode="kozmaca", stake=100)
    clock.silent = {member.pk for member in members[1:]}
    while not Match.objects.get(pk=table.match_id).state.bots_to_move:
        clock.run(1)
    asked.clear()
    run_task(table)
    assert asked == ["medium"]


def test_medium_moves_until_the_expert_is_ready(table, asked, monkeypatch):
    monkeypatch.setattr(readiness, "_ready", threading.Event())
    compiled = threading.Event()
    monkeypatch.setattr(readiness, "_precompile", lambda cache_dir: compiled.wait(timeout=120))
    bot_moves.start_warming_up.cache_clear()
    assert (run_task(table), asked) == (1, ["medium"])
    compiled.set()
    assert readiness._ready.wait(timeout=120)
    assert (run_task(table), asked) == (2, ["medium", "expert"])


def test_medium_moves_when_the_queue_is_late(table, clock, asked):
    clock.jump(2.5)
    assert (run_task(table), asked) == (1, ["medium"])


def test_medium_moves_when_the_task_is_lost(table, clock, asked):
    clock.run(4)
    assert set(asked) == {"medium"}


def test_medium_moves_when_the_search_fails(table, asked, monkeypatch, caplog):
    monkeypatch.setattr(search, "BUDGET", {})
    assert [run_task(table) for _ in range(3)] == [1, 2, 3]
    assert asked == ["expert", "medium"] * 3
    assert "the expert bot failed" in caplog.text


@pytest.mark.parametrize("mode", ["ihaleli-partners", "gommeli", "kozmaca"])
@pytest.mark.parametrize("broken", [lambda *_, **__: 1 / 0, lambda *_, **__: Call(99)])
def test_a_bot_that_fails_makes_the_timeouts_move(member, monkeypatch, caplog, mode, broken):
    monkeypatch.setattr(bots, "choose", broken)
    table = running_table([member], mode=mode, length=1)
    make_move(table, 0, "leave")
    while len((deal := state_of(table).match.deal).plays) < 5:
        expected = timeout_move(deal, deal.to_move[0])
        run_task(table)
        assert Move.objects.latest("pk").text == str(expected)
    assert f"Table {table.pk}: the medium bot" in caplog.text


def test_a_search_that_finds_no_slot_frees_its_thread_and_comes_back(table, asked):
    with watching_tasks() as sent, ExitStack() as searches:
        for _ in range(settings.CELERY_WORKER_CONCURRENCY // 2):
            searches.enter_context(bot_moves.search_slots)
        assert run_task(table) == 0
    [again] = sent
    assert (again.queue, again.eta) == ("bots", timezone.now() + timedelta(milliseconds=250))
    again.run()
    assert asked == ["expert"]
