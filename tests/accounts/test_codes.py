"""Signing up, logging in and showing who one is, with codes by e-mail."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from game.moderation.actions import verdicts
from game.tables.models import Seat
from ledger import amounts
from tests.support.accounts import (
    PASSWORD,
    code_in,
    confirm,
    link_in,
    log_in,
    log_in_by_code,
    sign_up,
    sign_up_by_code,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]


@pytest.fixture
def ipek(client, mailoutbox):
    """Logged in, and without a password."""
    sign_up_by_code(client)
    confirm(client, code_in(mailoutbox[-1]))
    return get_user(client)


def show_it_is_me(client, outbox):
    page = client.post("/accounts/reauthenticate/code/", {"recipient": get_user(client).email}).url
    client.post(page, {"code": code_in(outbox[-1])})


@pytest.mark.parametrize("join", [sign_up, sign_up_by_code])
@pytest.mark.parametrize("dash", ["-", "", " ", "\N{NO-BREAK SPACE}", "\N{EN DASH}"])
def test_the_code_lets_a_newcomer_in_however_it_is_typed(client, mailoutbox, join, dash):
    assert join(client, query="?next=/wallet/").url.startswith("/accounts/confirm-email/")
    assert get_user(client).is_anonymous
    typed = f" {code_in(mailoutbox[0]).lower().replace('-', dash)} "
    assert confirm(client, typed).url == "/wallet/"
    assert get_user(client).has_confirmed_address
    assert get_user(client).has_usable_password() == (join is sign_up)


def test_the_code_still_works_after_the_link_opened_in_another_browser(client, mailoutbox):
    sign_up_by_code(client)
    Client().post(link_in(mailoutbox[0]))
    confirm(client, "BBBB-BBBB")
    assert get_user(client).is_anonymous
    confirm(client, code_in(mailoutbox[0]))
    assert get_user(client).username == "İpek"


def test_a_code_is_for_one_address_and_ten_tries(client, mailoutbox):
    sign_up_by_code(client)
    sign_up_by_code(Client(), "Ece", "ece@example.com")
    hers, others = map(code_in, mailoutbox)
    for _ in range(10):
        assert "Bu kod doğru değil" in client.get(confirm(client, others).url).text
    assert "Çok fazla hatalı giriş" in client.get(confirm(client, hers).url).text
    assert not any(member.has_confirmed_address for member in Member.objects.all())


def test_a_corrected_address_is_not_confirmed_by_the_first_ones_code(client, mailoutbox):
    sign_up_by_code(client)
    client.post("/accounts/confirm-email/", {"email": "baskasi@example.com"})
    confirm(client, code_in(mailoutbox[0]))
    assert get_user(client).is_anonymous


def test_a_members_address_looks_like_any_other_to_a_stranger(ipek, mailoutbox):
    stranger = Client()
    sign_up_by_code(stranger, "Ece")
    page = stranger.get(confirm(stranger, code_in(mailoutbox[0])).url)
    assert "Bu kod doğru değil" in page.text
    assert get_user(stranger).is_anonymous


def test_a_guest_keeps_their_seat_and_their_code_lasts_a_day(client, mailoutbox, time_machine):
    client.post("/play/practice/", {"mode": "ihaleli"})
    sign_up_by_code(client)
    start = timezone.now()
    time_machine.move_to(start + timedelta(hours=25))
    confirm(client, code_in(mailoutbox[0]))
    assert get_user(client).is_guest
    time_machine.move_to(start + timedelta(hours=23))
    confirm(client, code_in(mailoutbox[0]))
    member = Seat.objects.get(member=get_user(client)).member
    assert (member.username, member.wallet.balance) == ("İpek", amounts.WELCOME)


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_code_logs_in_and_leads_on(ipek, mailoutbox, as_guest):
    phone = Client()
    if as_guest:
        phone.post("/play/practice/", {"mode": "ihaleli"})
    assert (
        log_in_by_code(phone, mailoutbox, " İPEK@example.com", "?next=/wallet/").url == "/wallet/"
    )
    assert get_user(phone) == ipek


def test_nobody_gets_in_by_a_wrong_code_or_an_empty_password(ipek):
    phone = Client()
    for address in (ipek.email, "kimse@example.com"):
        page = phone.post("/accounts/login/code/", {"email": address}).url
        for code in ("BBBB-BBBB", "-"):
            assert "Bu kod doğru değil" in phone.post(page, {"code": code}).text
    assert log_in(phone, "ipek", "").status_code == 200
    assert get_user(phone).is_anonymous


def test_an_address_that_was_only_asked_for_opens_no_account(client, ipek, mailoutbox):
    show_it_is_me(client, mailoutbox)
    client.post("/accounts/email/", {"email": "ipke@example.com", "action_add": ""})
    log_in_by_code(stranger := Client(), mailoutbox, "ipke@example.com")
    assert get_user(stranger).is_anonymous
    assert get_user(client).email == "ipek@example.com"


def test_who_signed_up_with_anothers_address_loses_the_account_to_its_owner(client, mailoutbox):
    squatter = Client()
    squatter.post("/accounts/guest/")
    sign_up(squatter)
    log_in_by_code(client, mailoutbox)
    assert (get_user(client).username, get_user(client).is_guest) == ("İpek", False)
    assert get_user(squatter).is_anonymous
    assert log_in(squatter, "ipek").status_code == 200


def test_a_banned_member_gets_only_a_pass_and_can_delete_with_it(ipek, mailoutbox, moderator):
    verdicts.sanction(moderator, ipek, "ban", "Hile", None)
    phone = Client()
    assert log_in_by_code(phone, mailoutbox).status_code == 403
    assert get_user(phone).is_anonymous
    phone.post("/settings/delete/")
    assert not Member.objects.named("ipek")

    sign_up_by_code(phone, "Yeni", "ipek+2@example.com")
    assert confirm(phone, code_in(mailoutbox[-1])).status_code == 403
    assert get_user(phone).is_anonymous


def test_without_a_password_a_code_changes_the_address_and_deletes(client, ipek, mailoutbox):
    for page in ("/accounts/email/", "/settings/delete/"):
        asked = client.post(page, {"email": "yeni@example.com", "action_add": ""})
        assert asked.url.startswith("/accounts/reauthenticate/code/")
    show_it_is_me(client, mailoutbox)
    client.post("/accounts/email/", {"email": "yeni@example.com", "action_add": ""})
    confirm(client, code_in(mailoutbox[-1]))
    assert get_user(client).email == "yeni@example.com"
    assert client.post("/settings/data/").status_code == 200
    client.post("/settings/delete/")
    assert not Member.objects.exists()


def test_a_password_can_be_added_later_and_the_member_is_told(client, ipek, mailoutbox):
    show_it_is_me(client, mailoutbox)
    client.post("/accounts/password/set/", {"password1": PASSWORD})
    assert "Giriş yolların değişti" in mailoutbox[-1].subject
    assert log_in(Client(), "ipek").url == "/"


def test_a_site_without_mail_offers_no_code(client, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = False, "none"
    for page in ("signup", "login"):
        assert "kod" not in client.get(f"/accounts/{page}/").text
    assert "e-posta göndermiyor" in client.get("/accounts/login/code/").text
    assert "Bir şifre seç" in sign_up_by_code(client).text
    assert not Member.objects.exists()
