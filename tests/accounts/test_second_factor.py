"""On a public site, staff's rights count only for a login that has passed a second factor."""

import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts.actions.staff import hand_out_reset
from accounts.models import Deed, Member, StaffAction
from game.codes import new_code
from tests.support.accounts import NEW_PASSWORD, PASSWORD, log_in, log_in_by_code
from tests.support.second_factor import code_of, set_up_app

# allauth announces a new factor after the commit, and the next page of the same test needs that.
pytestmark = pytest.mark.django_db(transaction=True)

STAFF_PAGES = ("/staff/", "/staff/rings/", "/admin/", "/admin/accounts/member/")
SECOND_STEP, CONFIRM = "/accounts/2fa/authenticate/", "/accounts/2fa/reauthenticate/"


@pytest.fixture(autouse=True)
def patron(client, settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    patron = Member.objects.create_superuser("Patron", "patron@example.com", PASSWORD)
    EmailAddress.objects.create(user=patron, email=patron.email, verified=True, primary=True)
    log_in(client, "Patron")
    return patron


def ends_at(client, *paths):
    return {client.get(path, follow=True).request["PATH_INFO"] for path in paths}


def is_let_in(client):
    return [client.get(path).status_code for path in STAFF_PAGES] == [200] * len(STAFF_PAGES)


def with_password():
    browser = Client()
    assert log_in(browser, "Patron").url == SECOND_STEP
    return browser


def test_staff_are_led_to_set_one_up_and_are_then_let_in(client):
    assert ends_at(client, *STAFF_PAGES, "/admin/login/") == {"/accounts/2fa/"}
    _, recovery_codes = set_up_app(client)
    assert len(recovery_codes) == 10
    assert is_let_in(client)

    client.post("/accounts/2fa/totp/deactivate/")
    assert ends_at(client, *STAFF_PAGES) == {"/accounts/2fa/"}


def test_a_site_on_loopback_asks_for_none(client, settings):
    settings.STAFF_NEED_SECOND_FACTOR = False
    assert is_let_in(client)


def test_staffs_buttons_on_other_pages_need_it_too(client):
    for feature in ("clubs", "tournaments"):
        assert (
            client.post(reverse(f"{feature}:remove_name", args=[new_code()])).url
            == "/accounts/2fa/"
        )


def test_a_login_takes_the_code_as_people_type_it_and_only_once(client, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    log_in(client, "Patron")
    code = code_of(set_up_app(client)[0])
    first, second = with_password(), with_password()
    assert get_user(first).is_anonymous
    first.post(SECOND_STEP, {"code": f" {code[:3]} {code[3:]} "})
    assert is_let_in(first)
    assert "errorlist" in second.post(SECOND_STEP, {"code": code}).text


def test_a_guests_browser_is_asked_only_once(client):
    _, codes = set_up_app(client)
    phone = Client()
    phone.post("/accounts/guest/")
    log_in(phone, "Patron")
    phone.post(SECOND_STEP, {"code": codes[0]})
    assert is_let_in(phone)


def test_an_older_login_gets_neither_in_nor_at_the_factors_until_it_has_passed(client):
    older = Client()
    log_in(older, "Patron")
    _, codes = set_up_app(client)
    older.post("/accounts/reauthenticate/", {"password": PASSWORD})
    factors = ["recovery-codes", "recovery-codes/download", "recovery-codes/generate"]
    factors += ["totp/deactivate", "webauthn/add"]
    assert ends_at(older, *STAFF_PAGES, *(f"/accounts/2fa/{each}/" for each in factors)) == {
        CONFIRM
    }
    assert older.post("/accounts/2fa/totp/deactivate/").url.startswith(CONFIRM)

    assert older.post(older.get("/staff/").url, {"code": codes[0]}).url == "/staff/"
    assert is_let_in(older)


def test_a_reset_link_does_not_pass_it(client, patron):
    set_up_app(client)
    browser = Client()
    patron.refresh_from_db()
    link = hand_out_reset(Member.objects.create_superuser("Ortak"), patron)
    new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert browser.post(browser.get(link).url, new).url == SECOND_STEP
    assert get_user(browser).is_anonymous


def test_nor_does_a_code_by_mail(client, patron, with_mail, mailoutbox):
    set_up_app(client)
    browser = Client()
    assert log_in_by_code(browser, mailoutbox, patron.email).url == SECOND_STEP
    assert get_user(browser).is_anonymous


def test_the_admins_own_login_form_takes_nobodys_password(client, patron):
    set_up_app(client)
    Member.objects.create_superuser("Ortak", password=PASSWORD)
    client.post("/admin/login/", {"username": "Ortak", "password": PASSWORD})
    assert get_user(client) == patron


def test_wrong_codes_are_counted_for_the_account_wherever_they_come_from(client):
    _, codes = set_up_app(client)
    browser = with_password()
    for number in range(5):
        browser.post(SECOND_STEP, {"code": "1"}, REMOTE_ADDR=f"192.0.2.{number}")
    assert "15" in re.search("errorlist.*", browser.post(SECOND_STEP, {"code": codes[0]}).text)[0]
    assert get_user(browser).is_anonymous


def test_the_way_back_from_the_shell_ends_every_login_and_is_logged(client, patron):
    set_up_app(client)
    call_command("reset_second_factor", "patron ")
    assert not Authenticator.objects.exists()
    assert get_user(client).is_anonymous
    logged = StaffAction.objects.values_list("staff", "deed", "member")
    assert list(logged) == [(None, Deed.SECOND_FACTOR, patron.pk)]
    log_in(client, "Patron")
    assert ends_at(client, "/staff/") == {"/accounts/2fa/"}

    for name, complaint in (("Patron", "has no second factor"), ("Kimse", "No member")):
        with pytest.raises(CommandError, match=complaint):
            call_command("reset_second_factor", name)
