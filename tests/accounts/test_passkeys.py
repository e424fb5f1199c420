"""What needs no browser. tests/browser/test_getting_in.py makes and uses real passkeys."""

import json

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Member
from game.profiles import download
from game.tables.models import Seat
from tests.support.accounts import PASSWORD, code_in, confirm, log_in, log_in_by_code, sign_up

pytestmark = pytest.mark.django_db

BINARY = ("clientDataJSON", "authenticatorData", "attestationObject", "signature", "userHandle")
MALFORMED = [
    *("9" * 5000, "[" * 5000, "7", '"a"', "[1]", '{"a": 1}', '{"id": "AA", "response": 1}'),
    *(
        json.dumps({"id": "AA", "rawId": "AA", "response": dict.fromkeys(BINARY, value)})
        for value in ("", "AA", "e30", "W10", "ş", None, 1, [])
    ),
]


def give_passkey(member):
    data = {"name": "Telefonum", "credential": {"id": "gizli"}}
    return Authenticator.objects.create(user=member, type="webauthn", data=data)


@pytest.fixture
def ipek(client):
    sign_up(client)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return get_user(client)


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_passkey_is_a_second_lock_only_for_staff(ipek, mailoutbox, is_staff):
    give_passkey(ipek)
    Member.objects.update(is_staff=is_staff)
    onward = "/accounts/2fa/authenticate/" if is_staff else "/"
    assert log_in(Client(), "ipek").url == onward
    assert log_in_by_code(Client(), mailoutbox).url == onward


def test_the_download_names_a_passkey_and_the_deletion_takes_it(client, ipek):
    give_passkey(ipek)
    [row] = json.loads(b"".join(download.document(ipek)))["passkeys_and_second_factors"]
    assert (row["type"], row["name"]) == ("webauthn", "Telefonum")
    assert "gizli" not in str(row)
    client.post("/settings/delete/", {"password": PASSWORD})
    assert not Authenticator.objects.exists()


def test_the_only_way_in_cannot_be_removed(client, ipek, settings, monkeypatch):
    settings.SENDS_MAIL = False
    keys = [give_passkey(ipek) for _ in range(2)]
    monkeypatch.setattr(Member, "has_usable_password", lambda member: False)
    for key in keys:
        page = client.post(f"/accounts/2fa/webauthn/keys/{key.pk}/remove/", follow=True)
    assert "tek giriş yolun" in page.text
    assert Authenticator.objects.get() == keys[1]


def test_a_malformed_credential_is_refused_in_words(client, ipek):
    visitor = Client()
    for credential in MALFORMED:
        visitor.get("/accounts/2fa/webauthn/login/", headers={"Accept": "application/json"})
        client.get("/accounts/2fa/webauthn/add/")
        for browser, path in ((visitor, "login"), (client, "add")):
            sent = {"credential": credential}
            page = browser.post(f"/accounts/2fa/webauthn/{path}/", sent, follow=True)
            assert "geçiş anahtarı doğru değil" in page.text, credential[:80]


def test_with_mail_a_guest_is_offered_the_passkey_after_the_code_and_may_decline(
    with_mail, mailoutbox, settings
):
    settings.ALLOWED_HOSTS = ["localhost"]
    phone = Client(headers={"Host": "localhost"})
    phone.post("/play/practice/", {"mode": "ihaleli"})
    fields = {"username": "İpek", "email": "ipek@example.com", "passkey": "", "next": "/wallet/"}
    phone.post("/accounts/signup/", fields)
    page = confirm(phone, code_in(mailoutbox[0])).url
    assert (
        phone.get(page).context["js_data"]["creation_options"]["publicKey"]["user"]["name"]
        == "İpek"
    )
    assert phone.post(page, {"skip": ""}).url == "/wallet/"
    assert Seat.objects.get(member=get_user(phone)).member.username == "İpek"
