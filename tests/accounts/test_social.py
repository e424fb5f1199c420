"""Logging in through an OpenID provider, which runs on loopback."""

from unittest import mock
from urllib.parse import parse_qs, urlsplit

import environ
import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.models import Member
from batak_site import login_providers
from game.moderation.actions import verdicts
from game.profiles import download
from game.tables.models import Seat
from ledger import amounts
from tests.support import openid
from tests.support.accounts import (
    PASSWORD,
    ask_for_reset,
    code_in,
    confirm,
    log_in_by_code,
    reset_by,
    sign_up,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]

START, NAME_PAGE = "/accounts/oidc/openid/login/", "/accounts/linked/signup/"


def configured(**env):
    with mock.patch.dict("os.environ", env):
        return login_providers.configured(environ.Env())


@pytest.fixture
def provider(settings):
    with openid.Provider() as running:
        settings.SOCIALACCOUNT_PROVIDERS = configured(**running.env)
        running.seat("ipek@example.com")
        yield running


@pytest.fixture
def ipek(mailoutbox):
    """With a password, and a confirmed address."""
    sign_up(hers := Client())
    confirm(hers, code_in(mailoutbox[-1]))
    return get_user(hers)


def visit_provider(client, query=""):
    there = client.post(START + query).url
    return client.get(requests.get(there, allow_redirects=False, timeout=30).headers["Location"])


def join(client, name="İpek", query="", email="ipek@example.com"):
    assert visit_provider(client, query).url == NAME_PAGE
    return client.post(NAME_PAGE, {"username": name, "email": email})


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_name_is_all_that_a_newcomer_adds(client, provider, mailoutbox, as_guest):
    if as_guest:
        client.post("/play/practice/", {"mode": "ihaleli"})
    provider.seat("Ipek@Example.com")
    assert join(client, query="?next=/wallet/", email="forged@example.com").url == "/wallet/"
    member = get_user(client)
    assert (member.username, member.email) == ("İpek", "ipek@example.com")
    assert member.has_confirmed_address
    assert member.wallet.balance == amounts.WELCOME
    assert Seat.objects.filter(member=member).exists() == as_guest
    assert mailoutbox == []
    visit_provider(phone := Client())
    assert get_user(phone) == member


def test_the_name_is_judged_as_on_the_other_form(client, provider):
    assert "Hasan_Usta nasıl?" in join(client, "Hasan Usta").text
    assert "username" in join(client, "siktir").context["form"].errors
    assert not Member.objects.exists()


def test_a_verified_address_opens_its_confirmed_account(client, provider, ipek):
    client.post("/accounts/guest/")
    visit_provider(client)
    assert get_user(client) == SocialAccount.objects.get().user == ipek
    assert get_user(client).check_password(PASSWORD)


@pytest.mark.parametrize("verification", ["mandatory", "none"])
@pytest.mark.parametrize("verified", [False, "false", None])
def test_an_unverified_address_never_opens_an_account(
    client, provider, ipek, settings, verification, verified
):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    provider.seat(ipek.email, verified=verified)
    join(client, "Sahte")
    assert get_user(client).is_anonymous
    assert not SocialAccount.objects.exists()


def test_nor_does_a_verified_one_open_an_account_that_never_confirmed_it(client, provider):
    sign_up(Client())
    join(client, "Ece")
    assert get_user(client).is_anonymous
    assert not SocialAccount.objects.exists()


def test_an_unverified_address_is_confirmed_by_a_code(client, provider, mailoutbox):
    provider.seat("ipek@example.com", verified=False)
    assert join(client).url == "/accounts/confirm-email/"
    assert get_user(client).is_anonymous
    confirm(client, code_in(mailoutbox[-1]))
    assert get_user(client) == SocialAccount.objects.get().user


@pytest.mark.parametrize("way", ["code", "reset"])
def test_who_links_anothers_address_in_advance_is_shut_out(client, provider, mailoutbox, way):
    provider.seat("ipek@example.com", verified=False)
    join(squatter := Client())
    if way == "code":
        log_in_by_code(client, mailoutbox)
    else:
        ask_for_reset(client, "ipek@example.com")
        reset_by(client, mailoutbox[-1])
    assert get_user(client).has_confirmed_address
    visit_provider(squatter)
    assert get_user(squatter).is_anonymous


def test_a_ban_holds_and_outlasts_the_accounts_deletion(client, provider, moderator):
    join(Client())
    verdicts.sanction(moderator, Member.objects.get(username="İpek"), "ban", "Hile", None)
    assert visit_provider(client).status_code == 403
    client.post("/settings/delete/")
    assert not SocialAccount.objects.exists()
    assert "Bu ad alınmış" in join(client).text
    assert join(client, "Yeni").status_code == 403
    assert get_user(client).is_anonymous


def test_a_member_links_an_account_and_removes_it(client, provider, ipek):
    client.force_login(ipek)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    provider.seat("is@example.com")
    assert "is@example.com" in client.get(visit_provider(client, "?process=connect").url).text
    assert get_user(client).email == "ipek@example.com"
    kept = b"".join(download.document(ipek)).decode()
    assert '"provider":"openid","uid":"1001","extra_data":{"email":"is@example.com"}' in kept
    client.post("/accounts/linked/", {"account": SocialAccount.objects.get().pk})
    assert not SocialAccount.objects.exists()


def test_without_mail_the_only_way_in_stays_and_the_account_can_go(client, provider, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = False, "none"
    join(client)
    page = client.post("/accounts/linked/", {"account": SocialAccount.objects.get().pk})
    assert "tek giriş yolun" in page.text
    client.post("/accounts/email/", {"email": "yeni@example.com", "action_add": ""})
    assert get_user(client).email == "yeni@example.com"
    client.post("/settings/delete/")
    assert not Member.objects.exists()


def test_a_guest_who_turns_back_at_the_provider_is_still_seated(client, provider):
    client.post("/play/practice/", {"mode": "ihaleli"})
    provider.at_the_keyboard = None
    assert visit_provider(client, "?next=/wallet/").url == "/accounts/login/?next=%2Fwallet%2F"
    assert Seat.objects.filter(member=get_user(client)).exists()


def test_a_failure_is_told_in_words(client, provider, settings):
    def is_told(response):
        return "O hesapla giriş yapılamadı" in client.get(response.url).text

    assert is_told(client.get(f"{START}callback/?code=1&state=forged"))
    settings.SOCIALACCOUNT_PROVIDERS = configured(
        **provider.env | {"BATAK_OPENID_SECRET": "yanlış"}
    )
    assert is_told(visit_provider(client))
    provider.__exit__()
    assert is_told(client.post(START))


@pytest.mark.parametrize(
    "page",
    [
        *("apple/login/", "oidc/google/login/", "oidc/openid/logout/", "social/signup/"),
        *("3rdparty/", "signup/passkey/", "2fa/trust/"),
    ],
)
def test_what_is_not_set_up_has_no_page(client, provider, page):
    assert client.get(f"/accounts/{page}").status_code == 404


def test_google_and_apple_are_offered_once_they_are_set_up(client, settings, tmp_path):
    assert "devam et" not in client.get("/accounts/signup/").text
    (key := tmp_path / "AuthKey.p8").write_text("key")
    settings.SOCIALACCOUNT_PROVIDERS = providers = configured(
        BATAK_GOOGLE_CLIENT_ID="1",
        BATAK_GOOGLE_SECRET="2",
        BATAK_APPLE_CLIENT_ID="example.batak",
        BATAK_APPLE_TEAM_ID="T",
        BATAK_APPLE_KEY_ID="K",
        BATAK_APPLE_KEY_FILE=str(key),
    )
    for page in ("/accounts/signup/", "/accounts/login/"):
        assert all(f"{name} ile devam et" in client.get(page).text for name in ("Google", "Apple"))
    there = urlsplit(client.post("/accounts/apple/login/").url)  # Nothing is sent to Apple.
    assert f"https://{there.netloc}" in login_providers.origins(providers)
    assert parse_qs(there.query)["scope"] == ["email"]


def test_half_a_setting_is_refused_by_name():
    with pytest.raises(ImproperlyConfigured, match="BATAK_GOOGLE_SECRET"):
        configured(BATAK_GOOGLE_CLIENT_ID="1")
