import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions import former
from accounts.models import Member
from tests.support.accounts import PASSWORD, sign_up

pytestmark = pytest.mark.django_db


def in_the_name_box(page):
    return page.context["form"]["username"].value()


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Hasan Usta", "Hasan_Usta"),
        (" Ayşe  Gül! ", "Ayşe_Gül"),
        ("Ays\N{COMBINING CEDILLA}e G.", "Ayşe_G"),
        ("34 René", "Rene"),
        ("hasan.usta@example.com", "hasan_usta"),
        ("Abdurrahman Çelebioğlu", "Abdurrahman_Çelebioğ"),
    ],
)
def test_a_refused_name_gets_a_suggestion_and_the_rest_is_kept(client, typed, suggested):
    page = sign_up(client, typed)
    assert in_the_name_box(page) == suggested
    assert f"{suggested} nasıl?" in page.text
    assert all(f'value="{kept}"' in page.text for kept in ("ipek@example.com", PASSWORD))
    assert not Member.objects.exists()


@pytest.mark.parametrize("hold", [Member.objects.create_user, former.hold_name])
def test_a_taken_name_gets_a_free_number(client, hold):
    hold("Hasan_Usta")
    suggested = in_the_name_box(sign_up(client, "hasan usta"))
    assert suggested.removeprefix("hasan_usta").isdigit()
    sign_up(client, suggested)
    assert get_user(client).username == suggested


@pytest.mark.parametrize("typed", ["site admin", "hadi siktir", "Misafir 12", "!!!", "Иван"])
def test_nothing_is_suggested_that_would_be_refused(client, typed):
    assert in_the_name_box(sign_up(client, typed)) == typed


def test_a_password_is_typed_once_and_a_second_must_match(client):
    assert "password2" not in client.get("/accounts/signup/").text
    assert "password2" in sign_up(client, password2="başka").context["form"].errors
    fields = {"username": "Ece", "email": "ece@example.com", "password1": PASSWORD, "passkey": ""}
    assert client.post("/accounts/signup/", fields).url == "/"
    assert get_user(client).check_password(PASSWORD)


@pytest.mark.parametrize(
    ("host", "secure", "offered"),
    [
        ("localhost:8000", False, True),
        ("batak.example", True, True),
        ("batak.example", False, False),
        ("127.0.0.1", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_passkeys_are_offered_only_where_a_browser_makes_them(settings, host, secure, offered):
    settings.ALLOWED_HOSTS = ["*"]
    for page in ("/accounts/signup/", "/accounts/login/"):
        text = Client(headers={"Host": host}).get(page, secure=secure).text
        assert ("Geçiş anahtarıyla" in text) == offered
