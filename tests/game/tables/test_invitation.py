from io import BytesIO

import pytest
from django.core.cache import cache
from PIL import Image

from accounts.models.site import CACHE_KEY, SiteSettings
from game.tables.actions import matchmaking, seating
from game.tables.models import Kind
from tests.support.pages import Document
from tests.support.tables import running_table, sitters, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

JOIN = 'data-action="join"'


def tap(client, table):
    return client.post(f"{table.get_absolute_url()}join/", {"next_match": ""})


def test_it_names_the_host_and_the_house_rules_and_one_tap_seats_a_visitor(client, members):
    table = waiting_table(members[:1], mode="kozmaca", options={"overtrick_limit": 2})
    page = client.get(table.get_absolute_url()).text
    for expected in ("Oyuncu0 seni", "Yan batar 2", JOIN):
        assert expected in page
    assert tap(client, table).url == table.get_absolute_url()
    assert sitters(table)[1].is_guest


def test_a_late_visitor_waits_for_the_next_match(client, members):
    table = running_table(members[:1])
    assert JOIN in client.get(table.get_absolute_url()).text
    assert tap(client, table).url == table.get_absolute_url()
    assert table.next_up.get().is_guest


def test_it_promises_no_seat_at_a_table_that_is_full_closed_or_for_gold(client, new_member):
    full = waiting_table([new_member() for _ in range(4)])
    closed, for_gold = waiting_table([new_member()]), waiting_table([new_member()], stake=100)
    seating.stand_up(closed.pk, closed.host)
    for table in (full, closed, for_gold):
        assert JOIN not in client.get(table.get_absolute_url()).text


def test_the_link_of_a_merged_table_leads_to_the_other(client, members):
    source, target = (waiting_table([member], kind=Kind.PUBLIC) for member in members[:2])
    matchmaking.merge(source.pk, target.pk)
    assert client.get(source.get_absolute_url()).url == target.get_absolute_url()
    assert tap(client, source).url == target.get_absolute_url()


def test_a_chat_shows_the_host_the_game_and_a_picture_with_the_sites_name(client, members):
    table = waiting_table(members[:1], mode="gommeli")
    page = Document(client.get(table.get_absolute_url()))
    assert "Oyuncu0 seni" in page.all("content", property="og:title")[0]
    assert "Gömmeli" in page.all("content", property="og:description")[0]
    [address] = page.all("content", property="og:image")
    picture = client.get(address).content
    assert Image.open(BytesIO(picture)).size == (1200, 630)
    assert len(picture) < 300_000  # WhatsApp shows no larger one.
    cache.set(CACHE_KEY, SiteSettings(name="Kahve Köşesi"))
    assert client.get(address).content != picture
