"""What anyone can ask for again and again costs the site little, however much it holds."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.actions import guests
from accounts.models import Member, SiteSettings
from accounts.models.site import CACHE_KEY
from batak_site import settings as site_settings
from game import tasks
from game.challenges.views import challenge_picture
from game.chat import actions as chat
from game.chat.models import ChatLine
from game.pages.catalogue import GUIDES
from game.pictures import Canvas
from game.tables.actions import departure
from game.tables.models import Kind, Seat
from game.tournaments.actions import entrants
from game.tournaments.models import Entrant
from tests.support.clubs import new_club, planned_evening
from tests.support.matches import stored_match
from tests.support.pages import download
from tests.support.tables import waiting_table
from tests.support.tournaments import new_tournament


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def accounts(count, **fields):
    names = (f"hesap{number}" for number in range(count))
    return Member.objects.bulk_create(Member(username=n, name_key=n, **fields) for n in names)


def forget_all_guests():
    Member.objects.filter(is_guest=True).update(seen_at=timezone.now() - guests.KEPT_FOR)


def test_600_unused_guests_are_purged_in_few_queries(db):
    accounts(600, is_guest=True)
    forget_all_guests()
    assert queries(departure.purge) < 200
    assert not Member.objects.exists()


def test_a_purge_leaves_the_same_behind_whether_a_guest_held_a_place_or_not(new_member):
    host, (idle, seated, entered) = new_member(), (guests.create() for _ in range(3))
    match = stored_match([idle], kind=Kind.PRACTICE, length=1)
    chat.send_emoji(match.table_id, idle, "👍")
    departure.vacate_seat(idle)
    waiting_table([host, seated])
    entrants.join(new_tournament(host).pk, entered)
    forget_all_guests()
    assert list(departure.idle_guests(guests.forgotten())) == [idle]
    tasks.purge_newcomers()
    assert Member.objects.get() == Seat.objects.get().member == host
    assert match.players.get().member is None
    assert not ChatLine.objects.filter(kind=ChatLine.Kind.EMOJI).exists()
    assert not Entrant.objects.playing().exists()


def test_deleting_idle_guests_spares_members_and_whoever_has_sat_down(new_member):
    member, seated = new_member(), guests.create()
    guests.create()
    waiting_table([seated])
    departure.delete_idle_guests(Member.objects.all())
    assert set(Member.objects.all()) == {member, seated}


def test_a_download_makes_no_query_for_a_match(client, member, new_member):
    rival = new_member()
    matches = [stored_match([member, rival], length=1)]
    download(client)
    for_one = queries(lambda: download(client))
    matches += [stored_match([new_member(), member], length=1) for _ in range(3)]
    assert queries(lambda: download(client)) == for_one
    departure.delete_account(rival)
    records = [each["record"] for each in json.loads(download(client))["matches"]]
    assert records == [client.get(match.record_url()).json() for match in matches]
    assert records[0]["names"] == [member.username, "", None, None]


def test_planning_an_evening_makes_no_query_for_a_member(new_member):
    small, large = new_club(new_member(), [new_member()]), new_club(new_member(), accounts(40))
    assert queries(lambda: planned_evening(large)) == queries(lambda: planned_evening(small))


def test_a_picture_is_drawn_once_for_each_thing_that_it_shows(monkeypatch):
    drawn, png = [], Canvas.png
    monkeypatch.setattr(Canvas, "png", lambda canvas: drawn.append(canvas) or png(canvas))

    def picture(name, language):
        with translation.override(language):
            return challenge_picture(name, "Bir kez", "120")

    asked = [("Ayşe", "tr"), ("Ayşe", "en"), ("Oyuncu7", "tr")] * 2
    with ThreadPoolExecutor(len(asked)) as crowd:
        assert len(set(crowd.map(lambda each: picture(*each), asked))) == len(drawn) == 3


def article(client, path, language="tr"):
    page = client.get(path, headers={"accept-language": language})
    text = re.search(r'class="masthead".*class="onward"', page.text, re.DOTALL)[0]
    return text, {template.name for template in page.templates}


def test_the_rules_are_written_once_and_again_for_a_new_name(client, member):
    first, templates = article(Client(), "/rules/")
    assert "pages/rules/basics.html" in templates
    again, templates = article(client, "/rules/")
    assert (again, "pages/rules/basics.html" in templates) == (first, False)
    assert member.username in client.get("/rules/").text
    cache.set(CACHE_KEY, SiteSettings(name="Kahve Köşesi"))
    assert "pages/rules/basics.html" in article(client, "/rules/")[1]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_kept_guide_is_what_each_reader_would_have_got(client, member, settings, guide):
    plain = guide.get_absolute_url()
    asked = [(plain, "tr"), (plain, "en"), (guide.url_in("en"), "tr")]
    settings.DEBUG = True  # which keeps nothing
    fresh = [article(Client(), *each)[0] for each in asked]
    settings.DEBUG = False
    for each in asked:
        article(client, *each)
    assert [article(Client(), *each)[0] for each in asked] == fresh


def test_a_site_keeps_its_pages_in_the_process_so_that_an_upgrade_drops_them():
    assert site_settings.CACHES["template_fragments"]["BACKEND"].endswith(".LocMemCache")
