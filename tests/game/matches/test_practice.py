"""What a solo table allows, and every other refuses."""

import json

import pytest
from django.test import Client

from accounts.models import Member
from game.challenges import actions as challenges
from game.engine.games import MODES
from game.engine.records.referee import judge
from game.matches.actions import bot_moves, play
from game.matches.models import Match, Player
from game.refusals import RefusedError
from game.reviews.report import progress
from game.skill.actions import counts
from game.sockets import messages
from game.sockets.updates import snapshot
from game.tables.actions import lobby, rematch
from game.tables.models import Kind
from tests.support import daily
from tests.support.matches import stored_match
from tests.support.pages import words
from tests.support.tables import (
    connect,
    fresh,
    next_move,
    play_deal,
    refused,
    running_table,
    state_of,
    waiting_table,
)
from tests.support.tournaments import running_matches, started_tournament

pytestmark = pytest.mark.usefixtures("clock")


def send(table, member, **message):
    seat = Player.objects.get(match=table.match_id, member=member).seat
    sender = messages.Sender(member, table.pk, table.match_id, seat)
    messages.carry_out(messages.decode(json.dumps(message)), sender)


def solo(member, **settings):
    table = running_table([member], kind=Kind.PRACTICE, **settings)
    let_bots_move(table)
    return table


def let_bots_move(table):
    while (match := Match.objects.get(pk=table.match_id)).state.bots_to_move:
        bot_moves.move_at_once(match)


def take_turn(table):
    play.submit(table.match_id, next_move(table))
    let_bots_move(table)


def undo(table, member):
    send(table, member, type="undo", step=state_of(table).step)


def finish(table, member):
    play_deal(table)
    while not state_of(table).finished:
        send(table, member, type="next_deal")
        play_deal(table)
    return Player.objects.get(match=table.match_id)


@pytest.mark.parametrize("mode", MODES)
def test_the_record_has_only_the_moves_that_stand_and_the_referee_accepts_it(member, mode):
    table = solo(member, mode=mode, length=3)
    play_deal(table)
    send(table, member, type="next_deal")
    let_bots_move(table)
    log = table.match.moves.order_by("pk").values_list("pk", flat=True)
    standing = list(log.all())
    for _ in range(8):
        take_turn(table)
    while state_of(table).can_take_back:
        undo(table, member)
    assert list(log.all()) == standing
    result = finish(table, member).match.result
    verdict = judge(result.record)
    assert (verdict.clean, verdict.totals) == (True, result.standings.totals)


@pytest.mark.parametrize("help_taken", [None, "undo", "hint"])
def test_a_match_with_help_counts_for_nothing_and_says_so(members, expert_ready, help_taken):
    member, table = members[0], solo(members[0], mode="kozmaca", length=3)
    if help_taken == "hint":
        bot_moves.give_hint(table.match_id, 0, state_of(table).step)
    elif help_taken:
        take_turn(table)
        undo(table, member)
    player, helped = finish(table, member), help_taken is not None
    play_deal(challenges.take_up(members[1], player.match))

    english = Client(headers={"Accept-Language": "en"})
    assert counts(player) is not helped
    assert member.played.career()["matches"] == (0 if helped else 1)
    assert (progress(member)["to_review"] is None) is helped
    assert snapshot(table.code).table.view.match.helped is helped
    assert ("counts for nothing" in words(english.get(player.match.get_absolute_url()))) is helped
    challenge = english.get(player.match.challenge_url())
    assert ("no score to beat" in words(challenge)) is helped
    assert ("to-beat" in challenge.text) is not helped


def with_a_program(members):
    table = running_table(members[:2], mode="kozmaca")
    Member.objects.filter(pk=members[1].pk).update(is_bot_account=True)
    return table


def challenge(members):
    offered = stored_match(members[1:2], kind=Kind.PRACTICE, mode="kozmaca", length=1)
    return challenges.take_up(members[0], offered)


NO_PRACTICE = {
    "daily": lambda members: daily.begin(members[0], daily.daily_match("kozmaca")).table,
    "challenge": challenge,
    "tournament": lambda members: (
        running_matches(started_tournament(members[0], members, mode="kozmaca"))[0].table
    ),
    "people": lambda members: running_table(members[:2], mode="kozmaca"),
    "a program": with_a_program,
    "private, with bots": lambda members: running_table(members[:1], mode="kozmaca"),
    "public, with bots": lambda members: running_table(members[:1], kind=Kind.PUBLIC),
}


@pytest.mark.parametrize("where", NO_PRACTICE)
def test_no_other_table_allows_any_of_it(members, where):
    table = fresh(NO_PRACTICE[where](members))
    before = state_of(table)
    with refused("no_practice"):
        undo(table, members[0])
    if where != "challenge":
        with refused("practice_only"):
            send(table, members[0], type="hint", step=before.step)
    with pytest.raises(RefusedError, match=r"no_practice|solo_only"):
        send(table, members[0], type="clock", on=not before.has_clock)
    assert state_of(table) == before


def test_a_challenge_gives_a_hint_and_notes_it(members, expert_ready):
    table = fresh(challenge(members))
    bot_moves.give_hint(table.match_id, 0, state_of(table).step)
    assert table.match.players.get().took_hints


def test_a_solo_match_waits_for_its_member_and_is_put_down_when_they_go(member, clock):
    table = solo(member)
    before = state_of(table)
    clock.run(70)
    assert state_of(table) == before
    clock.silent.add(member.pk)
    clock.run(20)
    assert state_of(table).put_down


def test_a_clock_that_was_asked_for_runs_and_stays_for_the_next_match(member, clock):
    table = solo(member, mode="kozmaca", length=1)
    send(table, member, type="clock", on=True)
    clock.run(20)
    assert state_of(table).players[0].timeouts == 1
    finish(table, member)
    rematch.accept(table.pk, member, False)
    assert fresh(table).match_id != table.match_id
    assert state_of(fresh(table)).has_clock


@pytest.mark.parametrize(("speed", "has_clock"), [("normal", False), ("fast", True)])
def test_a_speed_that_is_picked_in_the_form_asks_for_a_clock(client, member, speed, has_clock):
    client.force_login(member)
    choices = {"mode": "kozmaca", "length": 3, "kind": "practice", "speed": speed}
    client.post("/tables/new/", choices)
    assert Match.objects.get().state.has_clock is has_clock


def test_another_hosts_speed_does_not_follow_one_who_goes_solo(members):
    table = waiting_table(members[:2], speed="fast")
    assert not state_of(lobby.go_solo(table, members[1])).has_clock


@pytest.mark.parametrize("on", [False, True])
def test_a_challenge_has_a_clock_if_its_maker_had_one(members, on):
    table = solo(members[0], length=1)
    send(table, members[0], type="clock", on=on)
    taken_up = challenges.take_up(members[1], finish(table, members[0]).match)
    connect(taken_up)
    assert state_of(taken_up).has_clock is on
