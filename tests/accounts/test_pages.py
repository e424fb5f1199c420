import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.forms import SignupForm
from accounts.models import Member
from tests.support.accounts import NEW_PASSWORD, ask_for_reset, link_in, log_in, reset_by, sign_up
from tests.support.tables import waiting_table

pytestmark = pytest.mark.django_db


def test_without_mail_a_newcomer_is_in_at_once_and_may_confirm_later(client, mailoutbox):
    assert sign_up(client).url == "/"
    assert get_user(client).username == "İpek"
    client.post(link_in(mailoutbox[0]))
    assert EmailAddress.objects.get().verified
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("name", ["ipek", "IPEK", "ıpek"])
def test_a_name_is_taken_however_it_is_spelled_and_the_form_keeps_the_rest(client, name):
    sign_up(Client())
    page = sign_up(client, name, "other@example.com").text
    assert "Bu ad alınmış" in page
    assert 'value="other@example.com"' in page
    assert Member.objects.count() == 1


def test_a_reserved_name_is_refused_in_the_users_language():
    assert "görevli ya da bot" in sign_up(Client(), "admın").text
    assert "staff or a bot" in sign_up(Client(headers={"accept-language": "en"}), "admın").text


def test_a_name_taken_between_the_check_and_the_save_is_refused(client, monkeypatch):
    checked = SignupForm.clean

    def check_then_lose_the_race(form):
        cleaned = checked(form)
        Member.objects.create_user("IPEK")
        return cleaned

    monkeypatch.setattr(SignupForm, "clean", check_then_lose_the_race)
    assert "Bu ad alınmış" in sign_up(client).text


@pytest.mark.parametrize("login", ["İpek", "ipek", "IPEK", "ıpek", " ipek ", "İpek@example.com"])
def test_login_by_any_spelling_of_the_name_or_by_address(client, login):
    sign_up(Client())
    log_in(client, login)
    assert get_user(client).username == "İpek"


def test_all_spellings_of_a_name_share_one_limit_on_failed_logins(client):
    sign_up(Client())
    for login in ["İpek", "ipek", "IPEK", "ıpek", "ıPEK"]:
        assert "şifre yanlış" in log_in(client, login, "wrong").text
    assert "Çok fazla hatalı giriş" in log_in(client, "iPeK").text


def test_a_password_is_reset_by_mail_and_leads_on_to_where_one_was_going(client, mailoutbox):
    sign_up(Client())
    login_page = client.get("/accounts/login/?next=/tables/new/").text
    [reset_url] = re.findall(r'href="(/accounts/password/reset/[^"]*)"', login_page)
    sent = client.post(reset_url, {"email": "ipek@example.com"})
    assert sent.url.startswith("/accounts/password/reset/done/?next=")
    link = link_in(mailoutbox[-1])
    form_url = client.get(link).url
    done = client.post(form_url, {"password1": "yeni-şifre-88", "password2": "yeni-şifre-88"})
    assert done.url == "/tables/new/"
    assert Member.objects.get().check_password("yeni-şifre-88")
    assert "süresi dolmuş" in Client().get(link).text


@pytest.mark.parametrize("page", ["email", "logout", "password/change", "password/reset"])
def test_account_pages_say_sen(client, page):
    sign_up(client)
    assert not re.findall(r"\w+n[ıiuü]z\w*", client.get(f"/accounts/{page}/").text)


@pytest.mark.parametrize("same_browser", [True, False])
def test_with_mail_confirmation_is_required_and_an_invitation_survives_it(
    client, settings, mailoutbox, new_member, same_browser
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    invitation = waiting_table([new_member()]).get_absolute_url()
    sign_up(client, query=f"?next={invitation}")
    assert get_user(client).is_anonymous

    browser = client if same_browser else Client()
    assert browser.post(link_in(mailoutbox[0])).url == invitation
    if not same_browser:
        assert f"/accounts/login/?next={invitation}" in browser.get(invitation).text
        assert log_in(browser, "ipek", query=f"?next={invitation}").url == invitation
    assert get_user(browser).username == "İpek"


@pytest.mark.parametrize(
    ("held", "wanted"),
    [("Selim", "SeIim"), ("Selim", "Se1im"), ("Onur", "ONUR"), ("Emre", "Ernre")],
)
def test_a_name_that_looks_like_another_is_taken(client, held, wanted):
    Member.objects.create_user(held)
    assert "Bu ad alınmış" in sign_up(client, wanted).text


@pytest.mark.parametrize("name", ["Modern", "Botanik", "Misafirperver"])
def test_an_ordinary_word_is_a_name(client, name):
    sign_up(client, name)
    assert get_user(client).username == name


@pytest.mark.parametrize("name", ["Misafir1234", "mısafır_7", "Guest"])
def test_a_guests_name_is_not_for_members(client, name):
    assert "misafir sanılabilir" in sign_up(client, name).text


@pytest.mark.parametrize("login", ["ipek", "ipek@example.com"])
def test_a_device_that_has_logged_in_gets_in_whatever_others_type(client, login):
    sign_up(client)
    client.post("/accounts/logout/")
    stranger = Client()
    sign_up(stranger, "Ece", "ece@example.com")  # His device is known too, but for another member.
    stranger.post("/accounts/logout/")
    for _ in range(5):
        log_in(stranger, login, "wrong")
    assert "Çok fazla hatalı giriş" in log_in(stranger, login).text
    assert log_in(client, login).url == "/"

    client.post("/accounts/logout/")
    for _ in range(5):
        log_in(client, login, "wrong")
    assert "Çok fazla hatalı giriş" in log_in(client, login).text


def test_a_reset_confirms_the_address_and_forgets_the_wrong_passwords(
    client, with_mail, mailoutbox
):
    sign_up(Client())
    for _ in range(5):
        log_in(client, "İpek", "wrong")
    ask_for_reset(client, "ipek@example.com")
    reset_by(client, mailoutbox[-1])
    assert get_user(client).has_confirmed_address
    assert log_in(Client(), "İpek", NEW_PASSWORD).url == "/"


@pytest.mark.parametrize("onward", ["//[", "http://[::1", "wallet", "https://elsewhere.example/"])
def test_a_next_that_leads_nowhere_of_ours_is_ignored(client, mailoutbox, onward):
    for page in ("login", "signup", "password/reset", "logout", "confirm-email"):
        assert client.get(f"/accounts/{page}/", {"next": onward}).status_code in (200, 302)
    assert sign_up(client, next=onward).url == "/"
    assert client.post(link_in(mailoutbox[0]), {"next": onward}).url == "/"


def test_the_header_and_the_mails_lead_back_to_the_page(client, with_mail, mailoutbox):
    query = "?next=%2Fleaderboard%2F%3Fboard%3Dwins"
    for page in ("/leaderboard/?board=wins", f"/accounts/password/reset/{query}"):
        assert f'href="/accounts/login/{query}"' in client.get(page).text
    Member.objects.create_user("Ece", "ece@example.com")
    assert sign_up(client, email="ece@example.com", query=query).url.endswith(query)
    client.post(f"/accounts/password/reset/{query}", {"email": "nobody@example.com"})
    assert [link_in(mail).endswith(query) for mail in mailoutbox] == [True, True]


def test_the_language_of_the_page_goes_on_through_sign_up_to_other_devices(client):
    with translation.override("en"):
        client.get(reverse("pages-by-language:rules"))
    assert "you accept the" in client.get("/accounts/signup/").text
    sign_up(client)
    phone = Client()
    log_in(phone, "ipek")
    assert '<html lang="en">' in phone.get("/").text


@pytest.mark.parametrize("page", ["/settings/", "/accounts/email/", "/players/ipek/"])
def test_a_members_pages_are_not_kept_for_the_back_button(client, page):
    sign_up(client)
    assert "no-store" in client.get(page)["Cache-Control"]
