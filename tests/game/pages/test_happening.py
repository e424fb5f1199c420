"""What a visitor's home page shows of the site's life."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from accounts.actions import guests
from accounts.actions.members import hide_online
from game.chat import actions as chat
from game.matches.models import Player
from game.pages import happening
from game.tables import listing
from game.tables.models import Kind
from ledger.models import Reputation
from tests.support.daily import DAY, UNTIL_MIDNIGHT, daily_match, finish_with
from tests.support.pages import Document, words
from tests.support.tables import finished_table, running_table, waiting_table

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture(autouse=True)
def _nothing_is_kept(monkeypatch):
    monkeypatch.setattr(listing, "SECONDS_SHARED", 0)
    monkeypatch.setattr(happening, "SECONDS_WINNERS_ARE_KEPT", 0)


def parts(page):
    return set(Document(page).all("id", tag="section")) & {"waiting", "to-watch", "winners"}


def winners():
    found = re.search(r'class="winners">(.*?)</ul>', Client().get("/").text, re.DOTALL)
    return re.findall(r"<strong>(.*?)</strong> <small>(.*?)</small>", found[1]) if found else []


def test_what_is_not_open_to_all_leaves_the_page_empty(client, new_member):
    waiting_table([new_member()], kind=Kind.PRIVATE)
    running_table([new_member()], kind=Kind.PRIVATE)
    running_table([new_member()], kind=Kind.PRACTICE)
    running_table([new_member()], kind=Kind.PUBLIC, spectators=False)
    assert parts(client.get("/")) == set()


def test_a_visitor_sits_down_beside_one_who_waits(client, new_member):
    hide_online(hiding := new_member(), True)
    table = waiting_table([host := new_member(), hiding], kind=Kind.PUBLIC)
    waiting_table([new_member()], kind=Kind.PUBLIC, stake=500)
    page = client.get("/")
    assert parts(page) == {"waiting"}
    assert f"{host.username}, Bir oyuncu Bekliyor" in words(page)
    assert "500 altın Reytingli 3 dağıtım Üye ol" in words(page)
    [way] = Document(page).all("formaction", **{"data-action": "join"})
    assert client.post(way).url == table.get_absolute_url()
    assert table.seats.filter(member__is_guest=True).exists()


def test_a_visitor_watches_the_match_with_the_most_people(client, new_member):
    table = running_table([new_member() for _ in range(4)], kind=Kind.PUBLIC, stake=100)
    running_table([new_member()], kind=Kind.PUBLIC)
    page, watch = Document(client.get("/")), {"data-action": "watch"}
    [way], [onward] = page.all("formaction", **watch), page.all("value", **watch)
    watched = client.post(way, {"next": onward}, follow=True)
    assert (watched.templates[0].name, watched.context["table"]) == ("tables/table.html", table)


def test_a_block_holds_on_the_copy_that_a_member_can_open(client, member, new_member):
    waiting_table([other := new_member()], kind=Kind.PUBLIC)
    assert parts(client.get("/tr/")) == {"waiting"}
    chat.set_block(other, member.username, "block")
    assert parts(client.get("/tr/")) == set()


def test_the_days_winners_are_named_on_the_next_day_alone(new_member, clock):
    daily, players = daily_match(), [new_member() for _ in range(3)]
    for player, points in zip(players, (40, 90, 90), strict=True):
        finish_with(player, daily, points)
    assert winners() == []
    clock.jump(UNTIL_MIDNIGHT)
    assert winners() == [(each.username, "Günün maçı: İhaleli") for each in players[1:]]
    clock.jump(DAY)
    assert winners() == []


def test_wins_count_at_public_tables_and_for_those_who_may_be_on_a_board(new_member, clock):
    twice, once, in_private, taken_off = (new_member() for _ in range(4))
    for member in (once, twice, twice, taken_off, guests.create()):
        finished_table([member], kind=Kind.PUBLIC)
    finished_table([in_private], kind=Kind.PRIVATE)
    Player.objects.update(place=1)
    Reputation.objects.update_or_create(member=taken_off, defaults={"off_boards": True})
    assert winners() == []
    clock.jump(UNTIL_MIDNIGHT)
    assert winners() == [(twice.username, "2 maç kazandı"), (once.username, "1 maç kazandı")]


def test_visitors_share_what_was_read(client, new_member, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(listing, "SECONDS_SHARED", 600)
    monkeypatch.setattr(happening, "SECONDS_WINNERS_ARE_KEPT", 600)
    waiting_table([new_member()], kind=Kind.PUBLIC)
    client.get("/")
    with django_assert_num_queries(0):
        assert happening.happening(AnonymousUser())["waiting"]
