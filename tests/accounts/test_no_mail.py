"""A site that others can reach, and that has no mail server."""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.actions import guests
from accounts.models import Deed, Member, StaffAction
from tests.support.accounts import NEW_PASSWORD, ask_for_address, ask_for_reset, log_in, sign_up

pytestmark = pytest.mark.django_db

ENGLISH = {"Accept-Language": "en"}
RESET = "/staff/members/İpek/reset/"


@pytest.fixture(autouse=True)
def _no_mail(settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = False, "none"


@pytest.fixture
def ipek():
    sign_up(Client())
    return Member.objects.get(username="İpek")


@pytest.fixture
def owner(client):
    client.force_login(owner := Member.objects.create_superuser("Patron"))
    return owner


def test_no_page_promises_a_link(mailoutbox):
    client = Client(headers=ENGLISH)
    pages = [
        client.get("/accounts/password/reset/"),
        ask_for_reset(client, "ipek@example.com"),
        client.get("/accounts/password/reset/done/"),
        client.get("/accounts/confirm-email/"),
    ]
    assert all("This site sends no mail" in page.text for page in pages)
    sign_up(client)
    again = {"email": "ipek@example.com", "action_send": ""}
    pages = [
        client.get("/accounts/email/"),
        client.post("/accounts/email/", again, follow=True),
        ask_for_address(client, "yeni@example.com"),
    ]
    assert not any(" sent " in page.text for page in pages)
    assert get_user(client).email == "yeni@example.com"
    assert mailoutbox == []


def test_a_link_from_staff_is_logged_works_once_and_confirms_no_address(client, owner, ipek):
    assert "/reset/" in client.get("/staff/members/İpek/").text
    link = urlsplit(client.post(RESET).context["link"]).path
    deed = StaffAction.objects.get()
    assert (deed.staff, deed.deed, deed.member, deed.detail) == (owner, Deed.RESET_LINK, ipek, "")
    hers = Client()
    hers.post(hers.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert get_user(hers) == ipek
    assert log_in(Client(), "ipek", NEW_PASSWORD).status_code == 302
    assert not ipek.has_confirmed_address
    assert Client().get(link).context["token_fail"]


def test_a_moderator_needs_the_permission_and_gets_no_link_for_staff(
    client, owner, ipek, moderator
):
    client.force_login(moderator)
    assert "/reset/" not in client.get("/staff/members/İpek/").text
    assert client.post(RESET).status_code == 403
    moderator.user_permissions.add(Permission.objects.get(codename="change_member"))
    assert client.post(f"/staff/members/{owner.username}/reset/").status_code == 403
    assert not StaffAction.objects.filter(deed=Deed.RESET_LINK).exists()
    assert client.post(RESET).status_code == 200


def test_there_is_no_link_for_a_guest_nor_on_a_site_with_mail(client, owner, ipek, settings):
    assert client.post(f"/staff/members/{guests.create().username}/reset/").status_code == 404
    settings.SENDS_MAIL = True
    assert "/reset/" not in client.get("/staff/members/İpek/").text
    assert client.post(RESET).status_code == 404


def test_the_superuser_sets_a_password_from_the_shell(owner, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    call_command("changepassword", "PATRON")
    assert log_in(Client(), "Patron", NEW_PASSWORD).status_code == 302
    assert StaffAction.objects.filter(deed=Deed.PASSWORD, member=owner, staff=None).exists()
    with pytest.raises(CommandError, match="name of a member"):
        call_command("changepassword", "Kimse")
