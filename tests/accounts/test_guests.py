from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.actions import guests
from accounts.actions.members import note_online
from accounts.models import Member
from game import tasks
from game.actions.community import chat
from game.models import ChatLine, Seat
from game.wording.refusals import RefusedError, TableReason
from ledger.models import Account
from tests.support.tables import waiting_table

pytestmark = pytest.mark.django_db


def practise(client):
    return client.post("/play/practice/", {"mode": "ihaleli"})


@pytest.fixture
def guest(client):
    """Logged in, and at a practice table."""
    practise(client)
    return get_user(client)


@pytest.mark.parametrize("path", ["/play/practice/", "/play/quick/"])
def test_one_tap_seats_a_visitor_as_a_guest_without_gold_or_mail(client, path, mailoutbox):
    url = client.post(path, {"mode": "kozmaca"}).url
    guest = get_user(client)
    assert guest.is_guest
    assert guest.username.startswith("Misafir")
    assert url == Seat.objects.get(member=guest).table.get_absolute_url()
    assert not Account.objects.filter(member=guest).exists()
    assert not mailoutbox
    client.post(path, {"mode": "kozmaca"})
    assert Member.objects.count() == 1


def test_an_invitation_seats_a_visitor_only_without_gold(new_member):
    free, for_gold = waiting_table([new_member()]), waiting_table([new_member()], stake=100)
    assert Client().post(f"/tables/{for_gold.code}/join/").url == "/accounts/login/"
    assert Client().post(f"/tables/{free.code}/join/").url == free.get_absolute_url()
    assert Seat.objects.get(member__is_guest=True).table == free
    assert Member.objects.filter(is_guest=True).count() == 1


def test_no_guest_is_made_by_a_get_a_bad_form_or_a_stake(client):
    for path in ("/", "/play/practice/", "/play/quick/", "/tables/new/"):
        client.get(path, {"mode": "ihaleli"})
        client.post(path, {"mode": "poker"})
    client.post("/play/quick/", {"mode": "ihaleli", "stake": 100})
    assert not Member.objects.exists()


def test_one_address_makes_only_so_many_guests(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"new_guest": "2/5m/ip"}
    assert [practise(Client()).status_code for _ in range(3)] == [302, 302, 429]
    assert practise(Client(REMOTE_ADDR="192.0.2.7")).status_code == 302
    assert Member.objects.count() == 3


def test_a_number_that_is_taken_gives_way_to_a_longer_one(monkeypatch):
    monkeypatch.setattr(guests.secrets, "randbelow", lambda _: 7)
    assert [guests.create().username for _ in range(2)] == ["Misafir0007", "Misafir00007"]


def test_a_guest_is_told_that_gold_and_free_text_are_for_members(client, guest):
    page = client.post("/play/quick/", {"mode": "ihaleli", "stake": 100}, follow=True)
    assert "Altınlı masalar üyelere özel" in page.text
    table = Seat.objects.get(member=guest).table
    assert table.stake == 0
    with pytest.raises(RefusedError) as refused:
        chat.say(table.pk, guest, "selam")
    assert refused.value.reason is TableReason.GUEST_NO_TEXT
    chat.send_emoji(table.pk, guest, "👍")
    assert ChatLine.objects.get(member=guest).kind == ChatLine.Kind.EMOJI


def test_guests_go_after_an_hour_if_never_seen_and_otherwise_after_30_days(
    guest, new_member, time_machine
):
    member, seen = new_member(), guests.create()
    note_online([seen.pk, member.pk])
    start = timezone.now()

    def left_after(**time):
        time_machine.move_to(start + timedelta(**time))
        tasks.purge_newcomers()
        return set(Member.objects.all())

    assert left_after(minutes=59) == {member, seen, guest}
    assert left_after(minutes=61) == left_after(days=29) == {member, seen}
    assert left_after(days=30, minutes=1) == {member}


def test_a_guest_who_comes_back_stays_logged_in_and_is_kept(client, guest, time_machine):
    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(days=29))
        client.get("/leaderboard/")
        tasks.purge_newcomers()
    assert get_user(client) == guest
