"""A button that is pressed after its table changed, or its login ended, leads somewhere true."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from accounts.actions import guests
from accounts.models import Member
from game.tables.actions import matchmaking, seating
from game.tables.models import Kind, Seat
from tests.support.tables import running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")


def sit(client, table, **data):
    return client.post(f"{table.get_absolute_url()}join/", data, follow=True)


def led_to(response):
    url = urlsplit(response.url)
    return url.path, *parse_qs(url.query).get("next", ())


@pytest.mark.parametrize("stake", [0, 100])
@pytest.mark.parametrize("button", ["next_match", "as_member"])
def test_a_closed_table_says_so_and_asks_for_no_login(client, new_member, stake, button):
    table = waiting_table([new_member()], stake=stake)
    seating.stand_up(table.pk, table.host)
    page = sit(client, table, **{button: ""})
    assert page.redirect_chain == [(table.get_absolute_url(), 302)]
    assert "Bu masa kapandı" in page.text
    assert not Member.objects.filter(is_guest=True).exists()


def test_a_table_that_has_filled_says_so_and_makes_no_guest(client, members):
    table = waiting_table(members)
    assert sit(client, table, next_match="").redirect_chain == [(table.get_absolute_url(), 302)]
    assert not Member.objects.filter(is_guest=True).exists()


def test_one_who_sits_there_already_is_led_there_without_a_refusal(client, member):
    table = running_table([member])
    for data in ({}, {"next_match": ""}):
        page = sit(client, table, **data)
        assert page.redirect_chain == [(table.get_absolute_url(), 302)]
        assert list(page.context["messages"]) == []


def test_a_guest_who_asks_for_a_seat_for_gold_can_sign_up_and_come_back(client, new_member):
    table = waiting_table([new_member()], kind=Kind.PUBLIC, stake=100)
    client.force_login(guests.create())
    url = table.get_absolute_url()
    assert led_to(client.post(f"{url}join/")) == ("/accounts/signup/", url)
    assert f"/accounts/signup/?next={url}" in client.get("/").text


@pytest.mark.parametrize(
    "path",
    [
        *("/play/quick/", "/play/practice/", "{table}join/", "{table}solo/"),
        *("/wallet/daily/", "/inbox/1/open/", "/players/Oyuncu0/block/"),
    ],
)
def test_a_member_whose_login_ended_logs_in_and_is_back_at_the_page(client, new_member, path):
    path = path.format(table=waiting_table([new_member()]).get_absolute_url())
    data, page = {"mode": "ihaleli", "as_member": ""}, "http://testserver/?mode=gommeli"
    response = client.post(path, data, headers={"Referer": page})
    assert led_to(response) == ("/accounts/login/", "/?mode=gommeli")
    assert "Oturumun açık değil" in client.get(response.url).text
    assert not Member.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("page", ["/", "/tables/new/", "/how-to-play/gommeli/"])
def test_only_a_members_forms_say_that_they_are_a_members(client, member, page):
    assert 'name="as_member"' in client.get(page).text
    client.force_login(guests.create())
    assert 'name="as_member"' not in client.get(page).text


@pytest.mark.parametrize(
    "page", ["http://elsewhere.example/", "http://testserver//elsewhere.example/", "//[", "word"]
)
def test_a_login_leads_back_to_no_page_but_ours(client, page):
    response = client.post("/wallet/daily/", headers={"Referer": page})
    assert led_to(response) == ("/accounts/login/",)


def test_a_page_from_before_a_login_offers_itself_anew(new_member):
    url = waiting_table([new_member()]).get_absolute_url()
    browser = Client(enforce_csrf_checks=True)
    page = browser.post(f"{url}join/", headers={"Referer": f"http://testserver{url}"})
    assert page.status_code == 403
    assert f'href="{url}" data-action="back"' in page.text


def test_practising_from_the_page_of_a_merged_table_leaves_the_other(client, member, new_member):
    source, target = (waiting_table([each], kind=Kind.PUBLIC) for each in (member, new_member()))
    matchmaking.merge(source.pk, target.pk)
    client.post(f"{source.get_absolute_url()}solo/")
    assert Seat.objects.get(member=member).table.kind == Kind.PRACTICE
