from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.contrib.auth import get_user
from django.templatetags.static import static
from django.test import Client
from django.utils import timezone

from accounts.actions import guests
from accounts.actions.members import note_online
from accounts.models import Member
from accounts.rate_limits import RateLimit
from game import tasks
from game.chat import actions as chat
from game.chat.actions import ChatReason
from game.chat.models import ChatLine
from game.engine.games import MODES
from game.refusals import RefusedError
from game.sockets import updates
from game.tables.models import Seat
from ledger import amounts
from ledger.models import Account
from tests.game.pages.test_pages import Document
from tests.support.accounts import link_in, log_in, sign_up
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


def test_one_address_makes_only_so_many_guests(monkeypatch):
    monkeypatch.setattr("accounts.guests.NEW_GUESTS", RateLimit("new_guest", 2, 300))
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
    assert refused.value.reason is ChatReason.GUEST_NO_TEXT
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


@pytest.mark.parametrize(
    "page",
    [
        "/wallet/",
        "/accounts/email/",
        "/accounts/password/change/",
        "/accounts/password/set/",
        "/accounts/reauthenticate/",
    ],
)
def test_a_members_page_offers_a_guest_an_account(client, guest, page):
    assert client.get(page).url == f"/accounts/signup/?{urlencode({'next': page})}"
    assert client.post(page).url == "/accounts/signup/"


def test_the_other_pages_open_for_a_guest(client, guest):
    pages = ["/", "/tables/all/", "/tables/new/", "/leaderboard/", "/leaderboard/?board=gold"]
    pages += ["/settings/", "/settings/delete/", guest.get_absolute_url()]
    pages += ["/accounts/login/", "/accounts/logout/", "/accounts/confirm-email/"]
    assert {page: client.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert client.post("/wallet/daily/").url == "/accounts/signup/"
    assert client.post("/settings/data/").status_code == 200
    client.post("/settings/delete/")
    assert not Member.objects.exists()


@pytest.mark.parametrize("confirmed_in", [None, "the same browser", "another browser"])
def test_signing_up_keeps_the_seat_and_the_match_and_brings_gold(
    client, guest, settings, mailoutbox, django_capture_on_commit_callbacks, confirmed_in
):
    table = Seat.objects.get(member=guest).table
    url = table.get_absolute_url()
    with django_capture_on_commit_callbacks(execute=True):
        if confirmed_in:
            settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
            sign_up(client, query=f"?next={url}")
            assert (get_user(client).is_guest, get_user(client).username) == (True, guest.username)
            assert "Bu ad alınmış" in sign_up(Client(), "ipek", "other@example.com").text
            browser = client if confirmed_in == "the same browser" else Client()
            assert browser.post(link_in(mailoutbox[0])).url == url
        else:
            assert sign_up(client, query=f"?next={url}").url == url

    member = get_user(client)
    assert (member.pk, member.username, member.is_guest) == (guest.pk, "İpek", False)
    assert member.wallet.balance == amounts.WELCOME
    assert member.played.get().match == table.match
    assert Seat.objects.get(member=member).table.version > table.version
    assert "İpek" in str(updates.snapshot(table.code).frames_for(member.pk)[0])
    chat.say(table.pk, guest, "selam")  # as from a socket that was open all along
    assert log_in(Client(), "ipek").url == "/"


def test_a_guest_who_never_confirms_stays_a_guest_and_the_name_is_free(
    client, guest, with_mail, mailoutbox, time_machine
):
    sign_up(client, email="ipke@example.com")
    sign_up(client, email="ipek@example.com")
    assert log_in(Client(), "ipek").url == "/accounts/confirm-email/"
    note_online([guest.pk])
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    tasks.purge_newcomers()
    assert (get_user(client).is_guest, get_user(client).email) == (True, "")
    sign_up(Client())
    assert Member.objects.named("ipek").get() != guest


def test_a_guest_who_logs_in_to_an_account_frees_their_seat(client, new_member):
    sign_up(Client())
    table = waiting_table([new_member()])
    client.post(f"/tables/{table.code}/join/")
    assert "geride bırakırsın" in client.get("/accounts/login/").text
    log_in(client, "ipek", "wrong")
    assert table.seats.count() == 2
    log_in(client, "ipek")
    assert get_user(client).username == "İpek"
    assert table.seats.count() == 1


def test_the_home_page_offers_every_game_and_its_token_outlasts_the_tap():
    client = Client(enforce_csrf_checks=True)
    actions = Document(client.get("/")).all("data-action")
    assert {f"practice-{mode}" for mode in MODES} <= set(actions)
    token = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    assert client.post("/accounts/guest/", token | {"next": "/tables/new/"}).url == "/tables/new/"
    assert client.post("/play/practice/", token | {"mode": "ihaleli"}).url.startswith("/tables/")
    assert Member.objects.get().is_guest


def test_the_home_page_fetches_the_tables_scripts_ahead(client):
    home = Document(client.get("/"))
    ahead = home.all("href", rel="prefetch")
    table = Document(client.get(practise(client).url))
    [words] = [url for url in table.all("src", tag="script") if "translations" in url]
    loaded = {*table.all("src", tag="script"), *table.all("href", rel="stylesheet")}
    loaded -= set(home.all("src", tag="script"))
    art = [static(f"game/art/{name}.svg") for name in ("baize", "drawings", "star", "wood")]
    assert {words, *art, *(url for url in loaded if "/game/" in url)} == set(ahead)
    assert {client.get(url).status_code for url in ahead} == {200}
    assert "Cookie" not in client.get(words)["Vary"]
