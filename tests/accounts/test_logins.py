"""Members see their logins, and end them."""

import importlib
import json
from datetime import timedelta

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.logins import device
from accounts.models import Member
from accounts.tasks import clear_logins
from tests.support.accounts import NEW_PASSWORD, PASSWORD, log_in, sign_up
from tests.support.pages import download

PAGE = "/accounts/sessions/"
PHONE = "Mozilla/5.0 (Linux; Android 14) SamsungBrowser/25.0 Chrome/121.0 Mobile Safari/537.36"


@pytest.fixture
def ipek(client, db):
    member = Member.objects.create_user("İpek", password=PASSWORD)
    log_in(client, "İpek")
    return member


@pytest.fixture
def phone(ipek):
    phone = Client(headers={"User-Agent": PHONE}, REMOTE_ADDR="192.0.2.7")
    log_in(phone, "İpek")
    return phone


def row_of(browser):
    return UserSession.objects.get(session_key=browser.session.session_key)


def test_a_member_sees_each_login_and_ends_one(client, phone, ipek):
    tablet = Client()
    log_in(tablet, "İpek")
    page = client.get(PAGE).text
    assert "Samsung Internet, Android" in page
    assert "192.0.2.7" in page
    assert phone.session.session_key not in page
    client.post(PAGE, {"end": row_of(phone).pk})
    assert [get_user(each).pk for each in (client, phone, tablet)] == [ipek.pk, None, ipek.pk]


def test_nobody_ends_anothers(phone, ipek, new_member):
    stranger = Client()
    stranger.force_login(new_member())
    for wanted in (row_of(phone).pk, "others", "", "\0"):
        assert stranger.post(PAGE, {"end": wanted}).status_code == 302
    assert get_user(phone) == ipek


def test_a_login_from_before_the_upgrade_is_listed_and_ended(client, ipek):
    old, guest = Client(), Client()
    old.force_login(ipek)
    guest.post("/accounts/guest/")
    Session.objects.create(
        pk="spoiled", session_data="?", expire_date=timezone.now() + timedelta(1)
    )
    migration = importlib.import_module("accounts.migrations.0020_logins_and_second_factor")
    migration.list_logins(apps, None)
    assert [row.user for row in UserSession.objects.all()] == [ipek, ipek]
    client.post(PAGE, {"end": "others"})
    assert [get_user(each).pk for each in (client, old)] == [ipek.pk, None]


def test_a_guest_has_no_row_until_they_sign_up(client, db):
    client.post("/accounts/guest/", follow=True)
    assert not UserSession.objects.exists()
    sign_up(client)
    assert row_of(client).user.username == "İpek"


def test_a_login_stays_listed_through_a_new_password(client, phone):
    new = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", new)
    assert [login for login, _ in client.get(PAGE).context["logins"]] == [row_of(client)]


def test_use_is_written_once_a_day(phone, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=1), tick=False)
    phone.get("/rules/")
    assert row_of(phone).last_seen_at == timezone.now()
    with CaptureQueriesContext(connection) as queries:
        phone.get("/rules/")
    assert {query["sql"].lstrip("(").split()[0] for query in queries} == {"SELECT"}


def test_the_download_has_them_without_their_keys(client, phone):
    text = download(client)
    assert [login["ip"] for login in json.loads(text)["logins"]] == ["127.0.0.1", "192.0.2.7"]
    assert phone.session.session_key not in text


def test_the_row_goes_at_logging_out_at_expiry_and_with_the_account(client, phone):
    tablet, laptop = Client(), Client()
    for browser in (tablet, laptop):
        log_in(browser, "İpek")
    phone.post("/accounts/logout/")
    assert UserSession.objects.count() == 3
    Session.objects.filter(pk=tablet.session.session_key).update(expire_date=timezone.now())
    clear_logins()
    assert set(UserSession.objects.all()) == {row_of(client), row_of(laptop)}
    client.post("/settings/delete/", {"password": PASSWORD})
    assert not UserSession.objects.exists()


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Safari/604.1", "Safari, iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/124.0 Safari/537.36 Edg/124.0", "Edge, Windows"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named(user_agent, name):
    assert device(user_agent) == name
