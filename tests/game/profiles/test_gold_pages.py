import re

import pytest

from game.engine.games import MODES
from game.matches.actions import settle
from game.tables.models import Kind, Table
from ledger import leaderboards
from ledger.models import Rating
from tests.support.gold import establish, played_match, set_balance
from tests.support.pages import words
from tests.support.tables import running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")


def test_the_header_has_the_balance_in_the_readers_digits(client, member):
    assert "Cüzdan 2.500" in words(client.get("/settings/"))
    page = client.get("/settings/", headers={"accept-language": "en"})
    assert "Wallet 2,500" in words(page)
    assert 'data-balance="2500"' in page.text


def test_the_daily_gold_is_offered_once(client, member):
    assert 'data-action="claim-daily"' in client.get("/").text
    assert "200 altın cüzdanında" in client.post("/wallet/daily/", follow=True).text
    assert 'data-action="claim-daily"' not in client.get("/").text + client.get("/wallet/").text
    assert "Cüzdan 2.700" in words(client.post("/wallet/daily/", follow=True))


def test_every_entry_leads_to_its_match(client, member):
    won = played_match([member])
    cancelled = running_table([member], stake=250).match
    settle.cancel(cancelled.pk)
    running = running_table([member], stake=100)

    page = client.get("/wallet/")
    assert re.findall(r"([+−][\d.]+) ([\d.]+)", words(page)) == [
        ("−100", "2.585"),
        ("+250", "2.685"),
        ("−250", "2.435"),
        ("+285", "2.685"),
        ("−100", "2.400"),
        ("+2.500", "2.500"),
    ]
    links = re.findall(r'href="(/matches/\w+/)"', page.text)
    assert links == [m.get_absolute_url() for m in (running.match, cancelled, cancelled, won, won)]
    assert client.get(links[0]).url == running.get_absolute_url()
    assert "iptal etti" in client.get(links[1]).text
    assert client.get(f"{links[1]}record/").status_code == 404
    assert f"1 {member.username} +185 +" in words(client.get(links[3]))


def test_the_lobby_shows_and_filters_stakes_and_marks_what_is_too_dear(client, member, new_member):
    for stake in (0, 100, 1000):
        waiting_table([new_member()], kind=Kind.PUBLIC, stake=stake)
    set_balance(member, 999)
    dear, free = client.get("/tables/all/?stake=1000"), client.get("/tables/all/?stake=0")
    assert dear.text.count("data-table=") == free.text.count("data-table=") == 1
    assert re.search("1.000 altın Reytingli .* Altının yetmiyor", words(dear))
    assert 'data-action="join"' in free.text


def test_quick_play_offers_the_last_stake_as_far_as_the_gold_goes(client, member):
    def offered():
        return re.search(r'name="stake" value="(\d+)" checked', client.get("/").text)[1]

    assert offered() == "0"
    client.post("/play/quick/", {"mode": "kozmaca", "stake": 1000})
    assert (Table.objects.get().stake, offered()) == (1000, "1000")
    set_balance(member, 300)
    assert offered() == "250"


def test_the_form_says_what_is_too_dear_and_keeps_the_choices(client, member):
    choices = {"mode": "kozmaca", "speed": "fast", "length": 7, "kind": "public", "stake": 5000}
    page = client.post("/tables/new/", choices)
    assert "5.000 altın gerekiyor" in page.text
    assert page.context["form"]["length"].value() == "7"
    assert "stake" in client.post("/tables/new/", choices | {"stake": 7}).context["form"].errors
    client.post("/tables/new/", choices | {"kind": "practice"})
    assert Table.objects.get().stake == 0


@pytest.mark.parametrize("query", ["", "?board=%00&page=-1", "?board=wins&period=x"])
def test_a_new_sites_boards_explain_themselves(client, db, query):
    assert "Sıralamaya nasıl girilir" in client.get(f"/leaderboard/{query}").text


def test_the_first_match_shows_whichever_game_it_was(client, member, new_member):
    played_match(establish([new_member(), member]), mode="kozmaca")
    text = words(client.get("/leaderboard/"))
    assert re.search(r"Geçici reytingler .* Oyuncu1 1 1\d+\? Oyuncu0 1 1\d+\?", text)
    assert "4 reytingli maç daha" in text
    assert not re.search(r"\bBot\b", text)
    assert 'data-own-rank="2"' in client.get("/leaderboard/?board=gold&period=month").text


def test_provisional_ratings_have_pages_and_no_win_gets_no_medal(client, members, monkeypatch):
    played_match(establish(members))
    assert re.findall(r'data-rank="(\d)"', client.get("/leaderboard/?board=wins").text) == ["1"]
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 3)
    first, second = (client.get(f"/leaderboard/{query}").text for query in ("", "?provisional=2"))
    assert 'href="?provisional=2#provisional"' in first
    assert [members[3].username in page for page in (first, second)] == [False, True]


def test_a_profile_has_the_rank_of_each_settled_rating(client, members):
    second = members[1].get_absolute_url()
    played_match(members)
    assert "Sıra 2 / 4" not in words(client.get(second))
    Rating.objects.update(provisional=False)
    assert "Sıra 2 / 4" in words(client.get(second))
    assert sorted(re.findall(r'data-rating="(.+?)"', client.get(second).text)) == sorted(MODES)


def test_a_profile_adds_up_every_match_but_counts_no_solo_one_as_left(client, member, new_member):
    played_match([member])
    played_match([member, new_member()], points=(-30, 30, 30, 30), kind=Kind.PRIVATE)
    played_match([member], left=[0])
    played_match([member], kind=Kind.PRACTICE, stake=0)
    played_match([member], kind=Kind.PRACTICE, stake=0, left=[0])
    page = client.get("/players/OYUNCU0/")
    assert "Maçlar 5 Galibiyet 2 Tutturulan söz %66 2/3 Bitirilen maç %66" in words(page)
    [line] = re.findall(r'<polyline points="([^"]+)"', page.text)
    assert [point.split(",")[0] for point in line.split()] == ["0", "300", "600"]


def test_a_profile_counts_all_that_it_lists_and_says_when_it_lists_less(client, member):
    played_match([member], kind=Kind.PRACTICE, stake=0)
    own = words(client.get(member.get_absolute_url()))
    client.logout()
    public = words(client.get(member.get_absolute_url()))
    assert ["Maçlar 1 " in page for page in (own, public)] == [True, True]
    assert ["yalnızca o maçta oynayanlara" in page for page in (own, public)] == [False, True]


def test_a_match_among_new_members_is_rated_and_says_which_boards_leave_it_out(client, members):
    match = played_match(members)
    assert "1 reytingli maç" in words(client.get(members[0].get_absolute_url()))
    assert "data-uncounted" in client.get(match.get_absolute_url()).text
    assert not client.get("/leaderboard/?board=gold").context["rows"]


def test_the_wins_board_has_no_leader_until_someone_wins(client, member):
    match = played_match([member], points=(-30, 30, 30, 30))
    assert "data-uncounted" not in client.get(match.get_absolute_url()).text
    rows = [client.get(f"/leaderboard/?board={name}").context["rows"] for name in ("gold", "wins")]
    assert list(map(len, rows)) == [1, 0]


def test_private_matches_are_listed_only_for_those_who_sat_there(client, members):
    owner, friend, stranger, _ = members
    public = played_match([owner])
    private = played_match([owner, friend], kind=Kind.PRIVATE)
    solo = played_match([owner], kind=Kind.PRACTICE, stake=0)
    running_table([owner], kind=Kind.PUBLIC)

    def listed():
        return re.findall(r'href="/matches/(\w+)/"', client.get(owner.get_absolute_url()).text)

    assert listed() == [public.code]
    for viewer, matches in [
        (stranger, [public]),
        (friend, [private, public]),
        (owner, [solo, private, public]),
    ]:
        client.force_login(viewer)
        assert listed() == [match.code for match in matches]


@pytest.mark.parametrize("name", ["nobody", "%00", "a" * 500])
def test_an_unknown_player_is_not_found(client, db, name):
    assert client.get(f"/players/{name}/").status_code == 404


@pytest.mark.parametrize(
    ("path", "queries"),
    [
        ("/wallet/", 10),
        ("/leaderboard/?board=gold", 22),
        ("/players/Oyuncu0/", 20),
        ("/players/Oyuncu1/", 21),
    ],
)
@pytest.mark.parametrize("matches", [1, 4])
def test_queries_do_not_grow_with_the_matches(
    client, member, new_member, django_assert_num_queries, path, queries, matches
):
    for _ in range(matches):
        played_match([member, *establish([new_member()])])
    with django_assert_num_queries(queries):
        client.get(path)
