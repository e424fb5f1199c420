from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from game import tasks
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


@pytest.mark.parametrize("login", ["ipek", "ipek@example.com", "Yeni@Example.com"])
def test_a_new_address_is_confirmed_after_a_login_and_the_old_one_is_told(
    client, ipek, mailoutbox, login
):
    ask_for_address(client, "yeni@example.com")
    confirmation = link_in(mailoutbox.pop())
    phone = Client()
    query = phone.get(confirmation).url.removeprefix("/accounts/login/")
    phone.post(log_in(phone, login, query=query).url)
    assert Member.objects.get().email == "yeni@example.com"
    [notice] = mailoutbox
    assert notice.to == ["ipek@example.com"]
    assert "yeni@example.com" in notice.body


@pytest.mark.parametrize("login", ["Patron", "Patron@Example.com"])
@pytest.mark.parametrize("stored_by", ["this release", "an older one"])
def test_a_superuser_gets_in_however_the_address_was_typed(
    client, with_mail, mailoutbox, monkeypatch, login, stored_by
):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", username="Patron", email="Patron@Example.com")
    if stored_by == "an older one":
        Member.objects.update(email="Patron@example.com")
        [path] = Path(apps.get_app_config("accounts").path).glob("*/*_addresses_in_lower_case.py")
        import_module(f"accounts.migrations.{path.stem}").lower_addresses(apps, None)
    log_in(client, login)
    client.post(link_in(mailoutbox.pop()))
    assert get_user(client).is_superuser


def test_a_superuser_without_an_address_is_asked_for_one(client, with_mail, mailoutbox):
    Member.objects.create_superuser("Patron", password=PASSWORD)
    page = log_in(client, "Patron").url
    assert 'name="email"' in client.get(page).text
    client.post(page, {"email": "patron@example.com"})
    client.post(link_in(mailoutbox.pop()))
    assert get_user(client).is_superuser


def test_the_confirmed_address_is_told_of_a_changed_and_a_reset_password(client, ipek, mailoutbox):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", fields)
    ask_for_reset(Client(), "ipek@example.com")
    reset_by(Client(), mailoutbox.pop())
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        (["ipek@example.com"], "Batak: Şifren değiştirildi"),
        (["ipek@example.com"], "Batak: Şifren sıfırlandı"),
    ]


def test_an_unconfirmed_address_is_kept_while_another_is_asked_for(client, mailoutbox):
    sign_up(client)
    assert "action_remove" in ask_for_address(client, "ipke@example.com").text
    ask_for_reset(Client(), "ipke@example.com")
    assert link_in(mailoutbox.pop()) == "/accounts/signup/"
    client.post("/accounts/email/", {"email": "ipke@example.com", "action_remove": ""})
    client.post("/accounts/email/", {"email": "ipek@example.com", "action_remove": ""})
    assert Member.objects.get().email == EmailAddress.objects.get().email == "ipek@example.com"


def test_an_address_that_was_only_asked_for_is_not_told_when_the_own_is_confirmed(
    client, mailoutbox
):
    sign_up(client)
    ask_for_address(client, "ipke@example.com")
    client.post(link_in(mailoutbox[0]))
    assert len(mailoutbox) == 2


def test_a_change_to_another_members_address_names_nobody_and_ends(
    client, ipek, settings, mailoutbox, time_machine
):
    holder = Member.objects.create_user("Ece", "ece@example.com")
    EmailAddress.objects.create(user=holder, email=holder.email, verified=True, primary=True)
    page = ask_for_address(client, "ece@example.com").text
    if settings.ACCOUNT_EMAIL_VERIFICATION == "optional":
        assert "başka bir üyede" in page
        assert not mailoutbox
    else:
        [note] = mailoutbox
        assert "İpek" not in note.body
        assert link_in(note) == "/accounts/password/reset/"
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    tasks.purge_newcomers()
    assert [each.email for each in ipek.emailaddress_set.all()] == ["ipek@example.com"]


@pytest.mark.parametrize(
    "typed",
    [
        "İrem@mail.example",
        "IREM@MAİL.EXAMPLE",
        " irem @mail.example\u200e",
        "\ufeffirem@mail.example",
    ],
)
def test_an_address_is_the_same_however_it_is_typed_or_pasted(client, mailoutbox, typed):
    sign_up(Client(), "İrem", typed)
    assert Member.objects.get().email == "irem@mail.example"
    log_in(client, typed)
    assert get_user(client).username == "İrem"
    ask_for_reset(Client(), typed)
    assert "/reset/key/" in link_in(mailoutbox[-1])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ali@gmaıl.com", "istedin: ali@gmail.com?"),
        ("ali@xn--gmal-nza.com", "istedin: ali@gmail.com?"),
        ("alı@gmail.com", "istedin: ali@gmail.com?"),
        (f"ali@{'ş' * 60}.com", "Türkçe harf var"),
        (f"ali@{'я' * 60}.com", "Geçerli bir e-posta"),
        (f"{'a' * 250}@gmail.com", "En çok 254"),
        ("ali\x01@gmail.com", "Geçerli bir e-posta"),
        ("ali", "Geçerli bir e-posta"),
    ],
)
def test_an_address_that_cannot_be_right_is_refused_by_every_form(client, mailoutbox, typed, said):
    sign_up(client)
    mailoutbox.clear()
    assert said in sign_up(Client(), "Ali", typed).text
    assert said in ask_for_reset(Client(), typed).text
    assert said in ask_for_address(client, typed).text
    assert not mailoutbox
    assert Member.objects.count() == EmailAddress.objects.count() == 1


def test_a_domain_that_really_has_turkish_letters_is_taken_when_its_owner_says_so(mailoutbox):
    assert 'type="checkbox" name="spelled_so"' in sign_up(Client(), email="ipek@örnek.com").text
    sign_up(Client(), email=f"ipek@{'ş' * 60}.com", spelled_so="on")
    sign_up(Client(), email="ipek@örnek.com", spelled_so="on")
    assert Member.objects.get().email == "ipek@örnek.com"
    assert log_in(Client(), "ipek@örnek.com").url == "/"
    ask_for_reset(Client(), "ipek@örnek.com")
    assert "/reset/key/" in link_in(mailoutbox[-1])


def test_a_mistyped_address_is_corrected_and_its_link_dies(client, with_mail, mailoutbox):
    waiting = sign_up(client, email="ipke@example.com", query="?next=/wallet/").url
    assert 'value="ipke@example.com"' in client.get(waiting).text
    client.post(waiting, {"email": "ipek@example.com"})
    wrong, right = mailoutbox
    assert Client().post(link_in(wrong)).status_code == 404
    assert client.post(link_in(right)).url == "/wallet/"
    assert get_user(client).email == "ipek@example.com"


def test_only_one_who_gave_the_password_corrects_an_address_and_never_a_confirmed_one(
    client, ipek, with_mail
):
    ask_for_address(client, "yeni@example.com")
    by_new_address, by_sign_up = Client(), Client()
    log_in(by_new_address, "yeni@example.com")
    sign_up(by_sign_up, "Başkası", "ipek@example.com")
    for browser in (client, by_new_address, by_sign_up, Client()):
        browser.post("/accounts/confirm-email/", {"email": "stranger@example.com"})
    assert not EmailAddress.objects.filter(email="stranger@example.com").exists()


def test_a_link_that_is_asked_for_too_soon_is_not_said_to_be_sent(client, settings, mailoutbox):
    sign_up(client)
    again = {"email": "ipek@example.com", "action_send": ""}
    client.get("/")
    pages = [client.post("/accounts/email/", again, follow=True)]
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    phone = Client()
    pages.append(phone.get(log_in(phone, "ipek").url))
    pages.append(phone.post("/accounts/confirm-email/", again, follow=True))
    assert all("yenisini göndermedik" in page.text for page in pages)
    assert len(mailoutbox) == 1


def test_a_name_that_was_never_confirmed_is_free_after_a_day(settings, mailoutbox, time_machine):
    sign_up(Client(), "Eski", "eski@example.com")  # from before the site had a mail server
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(Client(), "Ece", "ece@example.com")
    Client().post(link_in(mailoutbox[-1]))
    sign_up(Client())
    start = timezone.now()
    for hours, left in [(23, {"Eski", "Ece", "İpek"}), (25, {"Eski", "Ece"})]:
        time_machine.move_to(start + timedelta(hours=hours))
        tasks.purge_newcomers()
        assert set(Member.objects.values_list("username", flat=True)) == left
