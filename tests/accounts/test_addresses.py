import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Member
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_address,
    ask_for_reset,
    link_in,
    log_in,
    reset_by,
    sign_up,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["optional", "mandatory"])
def ipek(request, client, settings, mailoutbox):
    """Logged in, with a confirmed address, on a site without and with a mail server."""
    settings.ACCOUNT_EMAIL_VERIFICATION = request.param
    sign_up(client)
    client.post(link_in(mailoutbox.pop()))
    return get_user(client)


def test_the_owner_of_a_mistyped_address_can_neither_reset_nor_confirm(client, ipek, mailoutbox):
    ask_for_address(client, "ipke@example.com")
    confirmation = link_in(mailoutbox.pop())
    stranger = Client()
    assert stranger.post(confirmation).url.startswith("/accounts/login/")
    ask_for_reset(stranger, "ipke@example.com")
    assert link_in(mailoutbox.pop()) == "/accounts/signup/"
    assert Member.objects.get().email == "ipek@example.com"
    assert get_user(client) == ipek


def test_a_new_address_is_confirmed_after_a_login_and_the_old_one_is_told(client, ipek, mailoutbox):
    ask_for_address(client, "yeni@example.com")
    confirmation = link_in(mailoutbox.pop())
    phone = Client()
    query = phone.get(confirmation).url.removeprefix("/accounts/login/")
    phone.post(log_in(phone, "ipek", query=query).url)
    assert Member.objects.get().email == "yeni@example.com"
    [notice] = mailoutbox
    assert notice.to == ["ipek@example.com"]
    assert "yeni@example.com" in notice.body


def test_the_confirmed_address_is_told_of_a_changed_and_a_reset_password(client, ipek, mailoutbox):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", fields)
    ask_for_reset(Client(), "ipek@example.com")
    reset_by(Client(), mailoutbox.pop())
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        (["ipek@example.com"], "Batak: Şifren değiştirildi"),
        (["ipek@example.com"], "Batak: Şifren sıfırlandı"),
    ]
