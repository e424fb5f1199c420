import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions.members import hide_online
from accounts.models import Member
from game.chat import actions as chat
from game.engine.games import MODES
from game.sockets.watching import Watch
from game.tables import listing, watched
from game.tables.actions import lobby, rematch
from game.tables.models import Kind, Seat, Table
from tests.support.gold import set_balance
from tests.support.pages import Document, words
from tests.support.tables import finished_table, make_move, running_table, waiting_table
from tests.support.watching import lobby_of

pytestmark = pytest.mark.usefixtures("clock")

CHOICES = {
    "mode": "kozmaca-partners",
    "strict": "on",
    "speed": "fast",
    "length": 9,
    "kind": "private",
}


@pytest.fixture(autouse=True)
def _nothing_is_kept(monkeypatch):
    monkeypatch.setattr(listing, "SECONDS_SHARED", 0)


def listed(response):
    return re.findall(r'data-table="([-\w]+)"', response.text)


def test_it_lists_public_tables_with_their_settings_and_sitters(client, member, new_member):
    public = {"kind": Kind.PUBLIC}
    waiting = waiting_table(
        [new_member()], mode="kozmaca-partners", speed="fast", length=7, **public
    )
    running = running_table([new_member(), new_member()], **public)
    make_move(running, 1, "leave")
    waiting_table([new_member()], kind=Kind.PRIVATE)
    running_table([new_member()], kind=Kind.PRACTICE)
    finished_table([new_member()], **public)

    response = client.get("/")
    assert listed(response) == [waiting.code, running.code]
    text = words(response)
    assert "Oyuncu1 Bekliyor · Koz maça Eşli Hızlı 7 dağıtım Otur" in text
    assert "Oyuncu2 Oyunda · İhaleli 3 dağıtım Botlar: Orta Otur" in text
    assert "Botlar: Orta İzle Otur" in words(client.get("/tables/all/"))


def test_it_shows_the_few_tables_that_suit_the_member_best(client, member, new_member):
    def table(make, people, **settings):
        return make([new_member() for _ in range(people)], kind=Kind.PUBLIC, **settings).code

    alone, pair = table(waiting_table, 1), table(waiting_table, 2, stake=100)
    with_bots, full = table(running_table, 3), table(running_table, 4)
    too_dear = table(waiting_table, 3, stake=1000)
    set_balance(member, 999)
    for page in (client.get("/"), lobby_of(member)):
        assert listed(page) == [pair, alone, with_bots]
        assert words(page).count("100 altın Reytingli") == 1
    assert listed(client.get("/tables/all/")) == [too_dear, pair, alone, full, with_bots]


def test_a_block_either_way_keeps_a_table_out_of_sight(client, member, new_member):
    blocked, blocker, muted = others = [new_member() for _ in range(3)]
    *_, shown = (waiting_table([new_member(), other], kind=Kind.PUBLIC) for other in others)
    chat.set_block(member, blocked.username, "block")
    chat.set_block(blocker, member.username, "block")
    chat.set_block(member, muted.username, "mute")
    for page in (client.get("/"), lobby_of(member), client.get("/tables/all/")):
        assert listed(page) == [shown.code]


def test_one_who_hides_is_shown_by_neither_name_nor_picture(client, member, new_member):
    hide_online(hiding := new_member(), True)
    waiting_table([hiding], kind=Kind.PUBLIC)
    for page in (lobby_of(member), lobby_of(member, "mode=")):
        assert "Bir oyuncu Bekliyor" in words(page)
        assert hiding.username not in page.text
        assert hiding.avatar_url not in page.text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("mode=ihaleli", [0]),
        ("speed=normal", [1]),
        ("length=3&mode=kozmaca", [2]),
        ("mode=%00&length=x", [2, 1, 0]),
    ],
)
def test_filters(client, member, new_member, query, expected):
    tables = [
        waiting_table([new_member()], kind=Kind.PUBLIC, **settings)
        for settings in ({}, {"mode": "kozmaca", "length": 5}, {"mode": "kozmaca", "speed": "calm"})
    ]
    assert listed(lobby_of(member, query)) == [tables[index].code for index in expected]


def test_it_counts_who_was_here_in_the_last_minute(client, member, new_member, clock):
    client.get("/")
    client.force_login(new_member())
    assert "2 oyuncu çevrim içi" in client.get("/").text
    clock.jump(61)
    assert "oyuncu çevrim içi" not in client.get("/").text  # They know that they are here.


@pytest.mark.parametrize("path", ["/", "/tables/all/"])
def test_its_queries_do_not_grow_with_the_tables(client, member, new_member, path):
    def queries_with_more(tables):
        for _ in range(tables):
            waiting_table([new_member()], kind=Kind.PUBLIC)
            running_table([new_member()], kind=Kind.PUBLIC)
        cache.clear()
        client.get(path)
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    assert queries_with_more(1) == queries_with_more(3)


def test_a_long_list_says_how_many_tables_it_leaves_out(client, member, new_member, monkeypatch):
    monkeypatch.setitem(listing.TABLES_LISTED, "waiting", 2)
    for _ in range(5):
        waiting_table([new_member()], kind=Kind.PUBLIC)
    assert len(listed(page := client.get("/tables/all/"))) == 2
    assert "3 masa daha" in words(page)


def test_members_share_a_list_but_not_its_buttons_or_language(
    member, new_member, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(listing, "SECONDS_SHARED", 600)
    own = waiting_table([member], kind=Kind.PUBLIC)
    lobby_of(member)
    later = waiting_table([new_member()], kind=Kind.PUBLIC)
    host, one, other = (Watch(each.pk, "tr", "") for each in (member, new_member(), new_member()))

    with django_assert_num_queries(3):  # the members, their wallets and their tables
        lists = watched.lobby({host, one, other})
    assert lists[one] is lists[other]
    assert ('data-action="join"' in lists[one], 'data-action="join"' in lists[host]) == (
        True,
        False,
    )
    assert ("own-table" in lists[one], "own-table" in lists[host]) == (False, True)
    assert later.code not in lists[one]
    assert "Waiting" in lobby_of(new_member(), language="en").text
    assert listed(lobby_of(member, "mode=ihaleli")) == [later.code, own.code]


def test_the_form_opens_a_table_and_remembers_the_choice(client, member):
    assert client.get("/tables/new/").context["form"]["length"].value() == 5
    response = client.post("/tables/new/", CHOICES)
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.game.partners, table.game.strict, table.timing.turn) == (True, True, 8000)

    client.logout()
    client.force_login(member)
    checked = re.findall(r'<input[^>]* id="id_(\w+)"[^>]* checked', client.get("/tables/new/").text)
    assert {"mode_4", "strict", "speed_2", "length_3", "kind_1", "stake_0"} <= set(checked)
    assert "spectators" not in checked


@pytest.mark.parametrize("wrong", [{"length": 1}, {"length": 4}, {"mode": "okey"}, {"kind": ""}])
def test_the_form_refuses_what_is_not_on_offer(client, member, wrong):
    assert set(client.post("/tables/new/", CHOICES | wrong).context["form"].errors) == set(wrong)
    assert not Table.objects.exists()


def test_an_unknown_game_is_a_bad_request(client, member):
    assert client.post("/play/quick/", {"mode": "okey"}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/tables/new/", "/accounts/email/", "/no-such-page/"])
def test_every_page_leads_back_to_ones_table(client, member, path):
    assert 'data-action="return"' not in client.get(path).text
    table = waiting_table([member])
    assert f'href="{table.get_absolute_url()}" data-action="return"' in client.get(path).text


def test_a_finished_table_is_led_back_to_only_after_accepting_a_rematch(client, member, new_member):
    other = new_member()
    table = finished_table([member, other, new_member()])
    rematch.accept(table.pk, other)
    assert 'data-action="return"' not in client.get("/").text
    rematch.accept(table.pk, member)
    assert 'data-action="return"' in client.get("/").text


def test_a_refused_member_is_told_why_and_taken_to_their_own_table(client, member, new_member):
    own, other = waiting_table([member]), waiting_table([new_member()])
    response = client.post(f"{other.get_absolute_url()}join/", follow=True)
    assert response.redirect_chain == [(own.get_absolute_url(), 302)]
    assert "Zaten bir masada oturuyorsun" in response.text


def test_for_gold_a_visitor_is_sent_to_log_in_and_gets_no_list_of_tables(client, new_member):
    table = waiting_table([new_member()], kind=Kind.PUBLIC, stake=100)
    for path in ("/play/quick/", "/play/practice/", f"{table.get_absolute_url()}join/"):
        assert client.post(path, {"mode": "ihaleli", "stake": 100}).url == "/accounts/login/"
    assert client.get("/tables/all/").url.startswith("/accounts/login/")


def test_every_game_can_be_chosen_and_a_guest_sees_no_gold(client, new_member):
    waiting_table([new_member()], kind=Kind.PUBLIC, stake=100)
    client.post("/play/practice/", {"mode": "gommeli"})
    page = client.get("/").text
    for mode in MODES:
        assert f'form="quick" name="mode" value="{mode}"' in page
        assert f'data-action="practice-{mode}"' in page
    assert 'name="stake"' not in page
    assert 'data-action="join"' not in page
    assert 'type="radio" name="stake"' not in client.get("/tables/new/").text


@pytest.mark.parametrize(("sent", "deals"), [({}, 1), ({"length": 7}, 7), ({"length": 2}, None)])
def test_a_solo_match_is_one_deal_unless_more_are_asked_for(client, member, sent, deals):
    response = client.post("/play/practice/", {"mode": "ihaleli-partners"} | sent)
    assert response.status_code == (302 if deals else 400)
    assert Table.objects.values_list("length", flat=True).first() == deals


def test_play_remembers_the_game_and_says_whether_it_is_rated(client, member):
    def shown():
        page = client.get("/")
        button = re.search(r'data-action="quick-play">(.*?)</button>', page.text, re.DOTALL)[1]
        said = re.sub("<[^>]+>", "", re.sub("<span[^>]* hidden>.*?</span>", "", button))
        return " ".join(said.split()), Document(page).all("value", form="quick", checked=None)

    assert shown() == ("Oyna İhaleli · Altınsız · Reytingsiz", ["ihaleli", "0"])
    client.post("/play/quick/", {"mode": "gommeli", "stake": 1000})
    assert shown() == ("Oyna Gömmeli · 1.000 altın · Reytingli", ["gommeli", "1000"])


def test_one_who_must_wait_for_a_rated_match_is_told_so_and_offered_no_gold(client, member):
    for _ in range(2):
        make_move(running_table([member], kind=Kind.PUBLIC, stake=100), 0, "leave")
    Member.objects.update(usual_stake=100)
    page = client.get("/")
    assert (page.context["usual_stake"], page.context["minutes_to_wait"]) == (0, 5)
    assert "5 dk" in words(page)


def test_it_names_only_those_who_are_there(client, member, new_member, clock):
    here, gone, asleep = (new_member() for _ in range(3))
    attended = waiting_table([here, gone], kind=Kind.PUBLIC)
    waiting_table([asleep], kind=Kind.PUBLIC, mode="gommeli")
    own = waiting_table([member], kind=Kind.PUBLIC, mode="kozmaca")
    clock.silent |= {gone, asleep}
    clock.run(12)
    page = lobby_of(member)
    assert listed(page) == [attended.code]
    assert f"{here.username} Bekliyor" in words(page)
    assert f'href="{own.get_absolute_url()}" data-action="return"' in page.text


def test_one_who_practises_while_waiting_for_gold_is_one_tap_away(client, member, new_member):
    lobby.go_solo(lobby.quick_play(other := new_member(), "gommeli", 1000), other)
    page = lobby_of(member)
    assert f"{other.username} Bekliyor · Gömmeli 1.000 altın Reytingli" in words(page)
    sent = Document(page)
    assert sent.all("form", tag="button") == sent.all("id", action="/play/quick/")
    assert sent.all("value", name="mode") + sent.all("value", name="stake") == ["gommeli", "1000"]
    assert other.seat.table.code not in page.text


@pytest.mark.parametrize(("kind", "is_held"), [(Kind.PRIVATE, True), (Kind.PRACTICE, False)])
def test_a_seat_is_held_on_a_matchs_pages_unless_it_was_solo(client, member, kind, is_held):
    match = finished_table([member], kind=kind).match
    assert ("Yerin duruyor" in client.get(match.get_absolute_url()).text) is is_held


def test_no_seat_is_offered_to_one_who_was_removed_or_left(client, member, new_member):
    make_move(running_table([new_member(), member], kind=Kind.PUBLIC), 1, "leave")
    waiting_table([new_member()], kind=Kind.PUBLIC).barred.add(member)
    page = client.get("/")
    assert len(listed(page)) == 2
    assert 'data-action="join"' not in page.text


def test_logging_out_frees_a_waiting_seat_but_leaves_no_match(client, member, new_member):
    waiting_table([member])
    client.post("/accounts/logout/")
    assert not Seat.objects.exists()
    client.force_login(member)
    running_table([member])
    client.post("/accounts/logout/")
    assert Seat.objects.filter(member=member).exists()
