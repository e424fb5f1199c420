import json
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.actions import guests
from accounts.models import Member
from game.contact import actions, tasks
from game.contact.models import KEPT_FOR, Enquiry
from game.moderation.actions import verdicts
from game.tables.actions import departure
from tests.support.accounts import PASSWORD, log_in
from tests.support.pages import Document, download, words

DESK = "/staff/site/messages/"


@pytest.fixture
def client(db):
    return Client(headers={"accept-language": "en"})


@pytest.fixture
def owner(db):
    return Member.objects.create_superuser("Kahveci", "kahveci@example.com", language="en")


@pytest.fixture
def desk(owner):
    desk = Client(headers={"accept-language": "en"})
    desk.force_login(owner)
    return desk


def write(client, text="Altınım nerede?", address="127.0.0.1", **more):
    return client.post("/contact/", {"text": text, **more}, follow=True, REMOTE_ADDR=address)


def test_a_member_writes_and_is_answered_once(client, member, owner, desk, mailoutbox):
    Member.objects.filter(pk=member.pk).update(email="oyuncu@example.com")
    EmailAddress.objects.create(user=member, email="oyuncu@example.com", verified=True)
    for _ in range(2):
        assert "has reached the operator" in words(write(client, "<b>Altınım</b>\r\nnerede?"))
    assert "&lt;b&gt;Altınım&lt;/b&gt;<br>nerede?" in desk.get(owner.notices.get().url).text
    for answer in ("Cüzdanında.", "Yok."):
        desk.post(f"{DESK}{Enquiry.objects.get().pk}/close/", {"answer": answer})
    assert "Cüzdanında." in words(client.get(member.notices.get().url))
    came, answered = mailoutbox
    assert (came.to, answered.to) == ([owner.email], ["oyuncu@example.com"])
    assert "Altınım" not in came.body
    assert "Cüzdanında." in answered.body


def test_a_visitor_writes_and_is_never_mailed(client, owner, desk, mailoutbox):
    assert "/contact/" in Document(client.get("/accounts/login/")).all("href")
    write(client, reply_to="ipek@example.com")
    assert "ipek@example.com" in words(desk.get(DESK))
    assert "Altınım" not in words(client.get("/contact/"))
    desk.post(f"{DESK}{Enquiry.objects.get().pk}/close/", {"answer": "Spam"})
    assert [mail.to for mail in mailoutbox] == [[owner.email]]


def test_a_banned_member_writes_under_their_name(client, new_member, moderator):
    banned = new_member()
    banned.set_password(PASSWORD)
    banned.save()
    verdicts.sanction(moderator, banned, "ban", "Hile", None)
    log_in(client, banned.username)
    write(client)
    assert Enquiry.objects.get().member == banned


def test_a_guests_message_follows_them_to_their_account(client, new_member):
    guest, member = guests.create(), new_member()
    client.force_login(guest)
    write(client)
    guests.log_in_as(guest, member)
    assert Enquiry.objects.get().member == member


def test_only_the_operator_reads_them(client, moderator):
    write(client)
    client.force_login(moderator)
    assert client.get(DESK).status_code == 403
    assert client.post(f"{DESK}{Enquiry.objects.get().pk}/close/").status_code == 403
    assert client.post(f"{DESK}close/", {"up_to": 10**9}).status_code == 403


@pytest.mark.parametrize("is_member", [True, False])
def test_the_sixth_is_refused_and_keeps_its_text(client, new_member, is_member):
    if is_member:
        client.force_login(new_member())
    for number in range(6):
        page = words(write(client, f"Mesaj {number}"))
    assert "several times already" in page
    assert "Mesaj 5" in page
    assert Enquiry.objects.count() == 5


def test_a_flood_is_one_mail_shuts_out_no_member_and_is_closed_at_once(
    client, owner, desk, new_member, mailoutbox, monkeypatch
):
    monkeypatch.setattr(actions, "MOST_OPEN_OF_STRANGERS", 11)
    for number in range(12):
        page = words(write(client, f"Mesaj {number}", f"192.0.2.{number}"))
    assert "Too many messages are waiting" in page
    actions.write(member := new_member(), "network", "Gerçek")
    assert (len(mailoutbox), owner.notices.count()) == (1, 1)
    [up_to] = Document(desk.get(DESK)).all("value", name="up_to")
    desk.post(f"{DESK}close/", {"up_to": up_to})
    assert Enquiry.objects.open().get().member == member


def test_the_operator_is_told_again_after_an_hour(owner, time_machine):
    time_machine.move_to("2027-01-01", tick=False)
    for number in range(3):
        actions.write(None, "network", f"Mesaj {number}")
        time_machine.shift(timedelta(minutes=40))
    assert owner.notices.count() == 2


def test_it_is_downloaded_and_deleted_with_the_account_or_in_time(client, member, time_machine):
    write(client)
    [sent] = json.loads(download(client))["messages_to_the_operator"]
    assert sent["text"] == "Altınım nerede?"
    assert f"deleted after {KEPT_FOR.days} days, or with" in words(client.get("/en/privacy/"))
    actions.write(None, "network", "Merhaba")
    departure.delete_account(member)
    tasks.purge_enquiries()
    time_machine.move_to(Enquiry.objects.get().sent_at + KEPT_FOR + timedelta(minutes=1))
    tasks.purge_enquiries()
    assert not Enquiry.objects.exists()
