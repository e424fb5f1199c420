"""A solo match or a challenge is put down, never lost, when its member goes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.challenges import actions as challenges
from game.daily import actions as daily
from game.friends import actions as friends
from game.matches.models import Match, Move
from game.tables.actions import lobby, seating
from game.tables.models import MOST_UNFINISHED, Kind, Status, Table
from tests.support.broker import watching_tasks
from tests.support.daily import daily_match
from tests.support.friends import befriend
from tests.support.matches import stored_match
from tests.support.tables import (
    connect,
    fresh,
    make_move,
    play_deal,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("clock")


def offer(member):
    return stored_match([member], kind=Kind.PRACTICE, mode="kozmaca", length=1)


@pytest.fixture(params=["solo", "challenge"])
def alone(request, member, new_member):
    if request.param == "solo":
        return running_table([member], kind=Kind.PRACTICE, mode="kozmaca", length=1)
    table = challenges.take_up(member, offer(new_member()))
    connect(table)
    return table


def accept_an_invitation(member, friend):
    return friends.accept_invitation(member, friends.invite(friend, member).code)


WAYS_ELSEWHERE = {
    "an invitation": accept_an_invitation,
    "inviting": friends.invite,
    "the daily match": lambda member, _: daily.play(member, daily_match()),
    "a link": lambda member, friend: lobby.join(waiting_table([friend]).pk, member),
    "opening a table": lambda member, _: waiting_table([member]),
    "another solo match": lambda member, _: lobby.practise(member, "gommeli"),
}


@pytest.mark.parametrize("go", WAYS_ELSEWHERE.values(), ids=WAYS_ELSEWHERE)
def test_sitting_elsewhere_puts_it_down_and_the_lobby_leads_back(
    client, member, new_member, alone, go
):
    befriend(member, friend := new_member())
    make_move(alone, 0, "bid 3")
    before = state_of(alone).match
    elsewhere = go(member, friend)
    assert member in sitters(elsewhere)
    assert (state_of(alone).match, state_of(alone).bots_to_move) == (before, ())

    if elsewhere.status == Status.WAITING:
        seating.stand_up(elsewhere.pk, member)
    address = f"{alone.get_absolute_url()}join/"
    assert f'action="{address}"' in client.get("/").text
    assert client.post(address).url == alone.get_absolute_url()
    play_deal(alone)
    assert fresh(alone).match.result.is_own_work(0)


def test_nobody_else_can_take_it_up(member, new_member, alone):
    waiting_table([member])
    with refused("already_started"):
        lobby.join(alone.pk, new_member())


def test_it_outlasts_a_locked_phone_and_is_dropped_after_a_week(member, alone, clock):
    clock.run(2)
    clock.silent.add(member)
    clock.run(12)
    moves = Move.objects.count()
    clock.skip_to(timezone.now() + timedelta(days=7, seconds=-4))
    clock.run(2)
    assert (fresh(alone).status, sitters(alone)[0]) == (Status.PLAYING, None)
    assert (state_of(alone).players[0].control, Move.objects.count()) == ("member", moves)
    clock.run(2)
    assert fresh(alone).match.cancelled_at


@pytest.mark.django_db(transaction=True)
def test_no_bot_moves_in_a_match_that_was_never_opened(members, clock):
    offered = offer(members[3])
    clock.silent.update(members)
    with watching_tasks() as sent:
        lobby.practise(members[0], "kozmaca", "expert", 11)
        challenges.take_up(members[1], offered)
        daily.play(members[2], daily_match("kozmaca"))
        clock.run(90)
    assert not Move.objects.exists()
    assert not [task for task in sent if task.name.endswith("move_bot")]


def test_one_solo_match_too_many_drops_the_least_played(member):
    played = running_table([member], kind=Kind.PRACTICE, mode="kozmaca")
    make_move(played, 0, "bid 3")
    untouched = [lobby.practise(member, "ihaleli", length=length) for length in (1, 3, 5, 7, 9)]
    assert len(untouched) == MOST_UNFINISHED
    assert set(Table.objects.unfinished_alone_by(member)) == {played, *untouched[1:]}
    assert Match.objects.get(cancelled_at__isnull=False) == untouched[0].match


def test_one_challenge_too_many_is_refused_and_costs_nothing(member, new_member):
    *offers, last = (offer(new_member()) for _ in range(MOST_UNFINISHED + 1))
    tables = [challenges.take_up(member, offered) for offered in offers]
    with refused("too_many_put_down"):
        challenges.take_up(member, last)
    assert sitters(tables[-1])[0] == member
    assert challenges.take_up(member, offers[0]) == tables[0]
    assert sitters(tables[0])[0] == member
