import itertools
import json
import re
from contextlib import aclosing

import pytest
from allauth.account.models import EmailAddress
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.staticfiles import finders
from django.test import Client

from accounts.avatars import AVATARS
from game.matches.actions import settle
from game.profiles.views.settings import _streamed
from game.tables.models import Kind
from tests.support.gold import assert_books_balance, balance, played_match
from tests.support.pages import download, words
from tests.support.tables import finished_table, fresh, play_deal, running_table, state_of

pytestmark = pytest.mark.usefixtures("clock")

PASSWORD = "demli-çay-77"


@pytest.fixture
def ipek(client, db):
    fields = {"username": "İpek", "email": "ipek@example.com"}
    client.post("/accounts/signup/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    return get_user(client)


def test_an_avatar_comes_from_the_fixed_set(client, member):
    assert all(finders.find(f"accounts/avatars/{avatar}.svg") for avatar in AVATARS)
    client.post("/settings/", {"avatar": "gull"})
    assert "errorlist" in client.post("/settings/", {"avatar": "../icon"}).text
    assert "avatars/gull.svg" in Client().get(member.get_absolute_url()).text


def test_the_language_follows_the_member_to_another_device(client, ipek):
    client.post("/language/", {"language": "en"})
    phone = Client(headers={"accept-language": "tr"})
    page = phone.post("/accounts/login/", {"login": "ipek", "password": PASSWORD}, follow=True)
    assert "Be the first to sit down." in page.text


def test_a_new_address_needs_the_password_and_its_link(client, ipek, mailoutbox, clock):
    EmailAddress.objects.update(verified=True)
    clock.jump(600)
    change = {"email": "yeni@example.com", "action_add": ""}
    asked = client.post("/accounts/email/", change).url
    assert "Sen misin" in client.get(asked).text
    assert "yeni@example.com" in client.post(asked, {"password": PASSWORD}, follow=True).text
    assert get_user(client).email == "ipek@example.com"
    client.post(re.search(r"http://testserver(\S+)", mailoutbox[-1].body)[1])
    assert get_user(client).email == "yeni@example.com"


def test_the_download_has_finished_matches_and_no_secret_of_another(client, ipek, new_member):
    finished = finished_table([ipek, new_member()], kind=Kind.PUBLIC, stake=100).match
    running = running_table([ipek], stake=100)
    text = download(client)
    data = json.loads(text)
    assert data["account"]["email"] == "ipek@example.com"
    assert sum(entry["amount"] for entry in data["wallet"]) == balance(ipek)
    assert [change["match_code"] for change in data["rating_changes"]] == [finished.code]
    [match] = data["matches"]
    assert match["record"]["deals"][0]["secret"] == finished.state.secrets[0]
    assert not any(secret in text for secret in (*state_of(running).secrets, ipek.password))


def test_a_download_that_is_broken_off_lets_go_of_its_rows():
    rows = (b"row" for _ in itertools.count())

    async def read_a_little():
        async with aclosing(_streamed(rows)) as chunks:
            await anext(chunks)

    async_to_sync(read_a_little)()
    assert next(rows, None) is None


def test_downloads_are_limited(client, ipek):
    statuses = [client.post("/settings/data/").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]


def test_deleting_needs_the_password(client, ipek):
    assert "errorlist" in client.post("/settings/delete/", {"password": "yanlış"}).text
    assert get_user(client) == ipek


def test_the_person_goes_and_the_books_and_matches_stay(client, ipek, new_member):
    friend, laptop = new_member(), Client()
    laptop.force_login(ipek)
    earlier = played_match([ipek, friend])
    table = running_table([ipek, friend], kind=Kind.PUBLIC, stake=100, length=1)
    client.post("/settings/delete/", {"password": PASSWORD})

    assert get_user(client).is_anonymous
    assert get_user(laptop).is_anonymous
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert not re.search("[İi]pek", stored)
    assert_books_balance()
    play_deal(table)
    assert fresh(table).match.players.get(seat=0).forfeited
    assert_books_balance()
    assert "1 Eski üye +185" in words(client.get(earlier.get_absolute_url()))
    assert "Eski üye, Bot Ayran" in words(client.get(friend.get_absolute_url()))
    assert client.get(fresh(table).match.record_url()).json()["names"][:3] == ["", "Oyuncu0", None]


def test_a_deleted_members_stake_returns_to_the_site(client, ipek, new_member):
    friend = new_member()
    table = running_table([ipek, friend], stake=250)
    client.post("/settings/delete/", {"password": PASSWORD})
    settle.cancel(table.match_id)
    assert balance(friend) == 2500
    assert_books_balance()
