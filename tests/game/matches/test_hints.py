import json

import pytest

from game import bots
from game.engine.live.commands import BotMove, MemberMove
from game.engine.moves import parse_move
from game.matches.actions import bot_moves, play
from game.sockets import announce
from game.tables.models import Kind
from tests.support.broker import watching_tasks
from tests.support.tables import finished_table, make_move, refused, running_table, state_of


@pytest.fixture
def practice(members, clock):
    """At the sealed bids, so the member is to move."""
    return running_table(members[:1], kind=Kind.PRACTICE, mode="kozmaca")


@pytest.mark.parametrize("kind", [Kind.PUBLIC, Kind.PRIVATE])
def test_no_other_table_gives_hints_even_against_bots_alone(members, kind):
    table = running_table(members[:1], kind=kind, mode="kozmaca")
    with refused("practice_only"):
        bot_moves.request_hint(table.match_id, 0, state_of(table).step)


def test_a_hint_is_for_the_members_turn_in_the_position_on_the_table(practice, members):
    step = state_of(practice).step
    with refused("stale"):
        bot_moves.request_hint(practice.match_id, 0, "0.play.0")
    with refused("not_your_turn"):
        bot_moves.request_hint(practice.match_id, 1, step)
    make_move(practice, 0, "bid 3")
    with refused("not_your_turn"):
        bot_moves.request_hint(practice.match_id, 0, step)
    over = finished_table(members[1:2], kind=Kind.PRACTICE)
    with refused("match_over"):
        bot_moves.request_hint(over.match_id, 0, state_of(over).step)


def test_a_game_that_the_expert_does_not_know_has_no_hints(practice, monkeypatch):
    monkeypatch.delitem(bots.BOTS, type(practice.game))
    with refused("no_expert"):
        bot_moves.request_hint(practice.match_id, 0, state_of(practice).step)


def test_hammering_the_button_makes_one_task(practice, django_capture_on_commit_callbacks):
    with watching_tasks() as sent, django_capture_on_commit_callbacks(execute=True):
        for _ in range(5):
            bot_moves.request_hint(practice.match_id, 0, state_of(practice).step)
    assert [(task.name, task.queue) for task in sent] == [("game.tasks.give_hint", "bots")]


def test_a_burial_is_advised_whole(members, clock, expert_ready, monkeypatch):
    table = running_table(members[:1], kind=Kind.PRACTICE, mode="gommeli")
    while (state := state_of(table)).match.deal.phase == "bid":
        [seat] = state.to_move
        command, call = (BotMove, "pass") if seat else (MemberMove, "bid 16")
        play.submit(table.match_id, command(seat, state.step, parse_move(call)))
    make_move(table, 0, "trump S")
    hint = hint_at(table, monkeypatch)["en"]
    for move in (hint["move"], *hint["further"]):
        make_move(table, 0, move)
    assert state_of(table).match.deal.phase == "play"


def hint_at(table, monkeypatch):
    sent = []
    monkeypatch.setattr(announce, "_tell_table", lambda _, build: sent.append(build()))
    bot_moves.give_hint(table.match_id, 0, state_of(table).step)
    [update] = sent
    return {language: json.loads(frame) for language, frame in update.hint.frames.items()}


def test_a_hint_says_why_in_each_language_and_counts_the_hand(practice, expert_ready, monkeypatch):
    hints = hint_at(practice, monkeypatch)
    english, turkish = hints["en"], hints["tr"]
    assert english["move"] == turkish["move"]
    assert english["effect"].startswith("Chance to make your bid: ")
    assert turkish["effect"].startswith("Sözünü tutturma şansın: ")
    assert english["why"] != turkish["why"]
    [count] = english["tricks"]
    assert count["suit"] == "S"
    assert set(count["cards"]) <= set(state_of(practice).deal_view(0).hand)
