"""What a socket needs when it opens is read for many at once, and must stay each one's own."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Member
from game.chat import actions as chat
from game.matches.models import Match
from game.sockets import logins, updates
from game.sockets.updates.chat import LINES_IN_HISTORY, Listener, histories
from game.tables.models import Kind
from tests.support.tables import running_table

pytestmark = pytest.mark.usefixtures("clock")


def logged_in(member):
    client = Client()
    client.force_login(member)
    return client.session.session_key


@pytest.fixture
def tables(members):
    return [running_table([member], kind=Kind.PUBLIC, stake=100) for member in members]


def test_only_the_logins_that_a_page_would_accept_are_found(
    new_member, clock, django_assert_num_queries
):
    good, changed, banned, closed, gone = members = [new_member() for _ in range(5)]
    keys = list(map(logged_in, members))
    Member.objects.filter(pk=changed.pk).update(password="another")
    Member.objects.filter(pk=banned.pk).update(logins_ended=1)
    Member.objects.filter(pk=closed.pk).update(is_active=False)
    Session.objects.filter(pk=keys[members.index(gone)]).delete()
    strangers = [Client().session.session_key, "", "nul\0", "\udc80", "x" * 5000]

    with django_assert_num_queries(2):
        assert logins.members([*keys, *strangers]) == {keys[0]: good}
    clock.jump(400 * 24 * 60 * 60)
    assert logins.members(keys) == {}


def test_many_tables_take_the_queries_of_one(tables, django_assert_num_queries):
    alone = {table.code: updates.snapshot(table.code) for table in tables}
    with django_assert_num_queries(7):
        assert updates.snapshots([*alone, "missing"]) == alone


def test_a_broken_table_does_not_keep_the_others_out(tables, caplog):
    broken, sound = tables[:2]
    Match.objects.filter(pk=broken.match_id).update(state_json="{}")
    found = updates.snapshots([broken.code, sound.code])
    assert found == {broken.code: None, sound.code: updates.snapshot(sound.code)}
    assert caplog.messages == [f"Table {broken.pk} failed"]


def test_each_listener_in_a_batch_hears_only_what_is_for_them(
    tables, members, new_member, clock, django_assert_max_num_queries
):
    player, other, watcher, blocker = *members[:2], new_member(), new_member()
    here, there = tables[0].pk, tables[1].pk
    chat.set_block(blocker, player.username, "mute")
    chat.say(here, player, "selam")
    chat.say(there, other, "merhaba")
    for _ in range(LINES_IN_HISTORY):
        clock.jump(4)
        chat.say(here, watcher, "izliyorum")
    clock.jump(4)
    chat.say(here, player, "son")

    asking = [(here, player), (there, other), (here, watcher), (here, blocker)]
    with django_assert_max_num_queries(7):
        found = histories([Listener(table_id, member.pk) for table_id, member in asking])
    heard = [[line.text for line in each.chat.lines if line.member_id] for each in found.values()]
    assert heard == [
        ["selam", "son"],
        ["merhaba"],
        [*["izliyorum"] * (LINES_IN_HISTORY - 1), "son"],
        ["izliyorum"] * LINES_IN_HISTORY,
    ]
