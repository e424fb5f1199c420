"""What pages are told when they watch, on a running site and by each topic's look."""

import json
from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions.members import hide_online, note_online
from accounts.models import Member
from game.chat import actions as chat
from game.friends.notices import FriendAccepted
from game.inbox import actions as inbox
from game.sockets.watching import Watch, topics
from game.tables.models import Kind
from tests.support.client import Visitor
from tests.support.friends import befriend
from tests.support.tables import waiting_table
from tests.support.tournaments import new_tournament
from tests.support.watching import told


def changes(tab):
    frames = map(json.loads, tab.received)
    return [(each["topic"], each["value"]) for each in frames if each["type"] == "changed"]


def test_a_socket_is_told_each_value_once_and_a_visitor_only_what_is_public(start_site):
    site = start_site(time_scale=0.25)
    member = site.visitor()
    path = member.post("/tournaments/new/", name="Cuma", mode="ihaleli", rounds=1, deals=1)
    topic = f"tournament:{path.split('/')[2]}"
    with closing(Visitor(site.url, "", "").connect("/")) as page:
        for wanted in (["\0"], [topic] * 9):
            page.send("watch", topics=wanted)
            assert page.refusal()["reason"] == "malformed"
        page.send("watch", topics=["inbox", "lobby", "no-such", topic, topic])
        page.until(lambda: changes(page), "the first value")
        page.send("watch", topics=[topic])
        member.post(f"{path}join/")
        page.until(lambda: len(changes(page)) > 1, "the change")
        assert [name for name, _ in changes(page)] == [topic, topic]
        assert int(changes(page)[0][1]) < int(changes(page)[1][1])


@pytest.mark.parametrize("name", ["inbox", "lobby", "friends", "skill", "review", "seat"])
def test_a_look_costs_the_same_queries_for_one_page_as_for_many(name, members, clock):
    def queries(watchers):
        with CaptureQueriesContext(connection) as captured:
            topics()[name].look({Watch(each.pk, "tr", "") for each in watchers})
        return len(captured)

    queries(members)  # It fills what is shared.
    assert queries(members) <= queries(members[:1])


def test_the_inbox_is_empty_until_something_is_unread(members):
    reader, other = members[:2]
    inbox.notify(reader, FriendAccepted(), about="1", sender=other)
    assert (bool(told("inbox", reader)), told("inbox", other)) == (True, "")
    inbox.mark_read(reader, [reader.notices.get().pk])
    assert told("inbox", reader) == ""


def test_friends_change_as_their_cards_do_and_not_while_they_hide(clock, client, member, members):
    def seen():
        value = told("friends", member)
        assert f'data-stamp="{value}"' in client.get("/").text
        return value

    befriend(member, friend := members[0])
    offline = seen()
    note_online([friend.pk])
    online = seen()
    waiting_table([friend], kind=Kind.PUBLIC)
    assert len({offline, online, seen()}) == 3
    hide_online(friend, True)
    assert seen() == offline


def test_only_the_organiser_is_told_that_one_who_hides_has_come(members, browser_of, clock):
    organiser, hiding, other = members[:3]
    tournament = new_tournament(organiser, [hiding, other])
    topic = f"arrivals:{tournament.code}"
    hide_online(hiding, True)
    before = told(topic, None)
    note_online([hiding.pk])
    assert told(topic, None) == told(topic, other) == before != told(topic, organiser)
    for viewer in (organiser, hiding):
        assert told(topic, viewer) in browser_of(viewer).get(tournament.get_absolute_url()).text
    assert topic in browser_of(None).get(f"{tournament.get_absolute_url()}tv/").text


def test_only_staff_are_told_of_a_followed_chat_and_of_running_matches(members):
    table, staff = waiting_table(members[:1]), Member.objects.create_superuser("Kahveci")
    topic = f"followed:{table.code}"
    before = told(topic, staff)
    chat.say(table.pk, members[0], "Merhaba")
    assert (told(topic, staff) != before, told("running", staff)) == (True, "0")
    assert told(topic, members[0]) == told("running", members[0]) == ""
