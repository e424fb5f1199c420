import re

import pytest

from game.engine.games import MODES
from game.tables.actions import rematch, seating
from game.tables.models import Kind, Seat, Table
from game.tables.views import lobby
from tests.support.tables import finished_table, make_move, running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

CHOICES = {
    "mode": "kozmaca-partners",
    "strict": "on",
    "speed": "fast",
    "length": 9,
    "kind": "private",
}


def listed(response):
    return re.findall(r'data-table="(\w+)"', response.text)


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
    text = " ".join(re.sub("<[^>]+>", " ", response.text).split())
    assert "Hızlı 7 dağıtım Botlar: Orta Oyuncu1 Boş yer Boş yer Boş yer Otur" in text
    assert "İhaleli 3 dağıtım Botlar: Orta Oyuncu2 Bot Bot Bot İzle Otur" in text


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
    assert listed(client.get(f"/tables/?{query}")) == [tables[index].code for index in expected]


def test_it_counts_who_was_here_in_the_last_minute(client, member, new_member, clock):
    client.get("/")
    client.force_login(new_member())
    assert "2 oyuncu çevrim içi" in client.get("/").text
    clock.jump(61)
    assert "1 oyuncu çevrim içi" in client.get("/").text


@pytest.mark.parametrize("tables", [1, 25])
@pytest.mark.parametrize(("path", "queries"), [("/", 20), ("/tables/", 11)])
def test_its_queries_do_not_grow_with_the_tables(
    client, member, new_member, django_assert_num_queries, path, queries, tables, monkeypatch
):
    monkeypatch.setattr(lobby, "SECONDS_SHARED", 0)
    for _ in range(tables):
        waiting_table([new_member()], kind=Kind.PUBLIC)
        running_table([new_member()], kind=Kind.PUBLIC)
    client.get(path)
    # The session, the member, their table, who is online, who waits for gold, two for each kind
    # of table, their seats, and who is shut out.
    # The page adds the wallet, the daily gold, any wait, their friends and their daily matches.
    with django_assert_num_queries(queries):
        client.get(path)


def test_members_share_a_refresh_but_not_its_buttons_or_language(
    client, member, new_member, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(lobby, "SECONDS_SHARED", 600)
    own = waiting_table([member], kind=Kind.PUBLIC)
    assert 'data-action="join"' not in client.get("/tables/").text
    later = waiting_table([new_member()], kind=Kind.PUBLIC)

    client.force_login(new_member())
    client.get("/tables/")
    with django_assert_num_queries(3):  # the session, the member and their table
        shared = client.get("/tables/")
    assert listed(shared) == [own.code]
    assert 'data-action="join"' in shared.text
    assert "Free seat" in client.get("/tables/", headers={"Accept-Language": "en"}).text
    assert listed(client.get("/tables/?mode=ihaleli")) == [later.code, own.code]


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


def test_for_gold_a_visitor_is_sent_to_log_in_and_sees_no_tables(client, new_member):
    table = waiting_table([new_member()], kind=Kind.PUBLIC, stake=100)
    for path in ("/play/quick/", "/play/practice/", f"{table.get_absolute_url()}join/"):
        assert client.post(path, {"mode": "ihaleli", "stake": 100}).url == "/accounts/login/"
    assert listed(client.get("/")) == listed(client.get("/tables/")) == []


def test_every_game_has_both_its_buttons_and_a_guest_sees_no_gold(client, new_member):
    waiting_table([new_member()], kind=Kind.PUBLIC, stake=100)
    client.post("/play/practice/", {"mode": "gommeli"})
    page = client.get("/").text
    for mode in MODES:
        assert f'data-action="quick-{mode}"' in page
        assert f'data-action="practice-{mode}"' in page
    assert 'type="radio" form="quick"' not in page
    assert 'data-action="join"' not in page
    assert 'type="radio" name="stake"' not in client.get("/tables/new/").text


@pytest.mark.parametrize(("sent", "deals"), [({}, 1), ({"length": 7}, 7), ({"length": 2}, None)])
def test_a_solo_match_is_one_deal_unless_more_are_asked_for(client, member, sent, deals):
    response = client.post("/play/practice/", {"mode": "ihaleli-partners"} | sent)
    assert response.status_code == (302 if deals else 400)
    assert Table.objects.values_list("length", flat=True).first() == deals


def test_it_counts_only_those_who_are_there_and_wait_for_gold(client, member, new_member, clock):
    gone = new_member()
    waiting_table([new_member(), new_member(), gone], kind=Kind.PUBLIC, stake=1000)
    seating.add_bot((table := waiting_table([member], kind=Kind.PUBLIC, stake=100)).pk, member, 1)
    waiting_table([new_member()], kind=Kind.PRIVATE, stake=100)
    clock.silent.add(gone)
    clock.run(12)
    page = client.get("/tables/").text
    counts = re.findall(r'<data data-mode="ihaleli" data-stake="(\d+)" value="(\d+)"', page)
    assert sorted(counts) == [("100", "1"), ("1000", "2")]
    assert f'href="{table.get_absolute_url()}" data-action="return"' in page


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
