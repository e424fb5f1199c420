import json
import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.actions import guests
from accounts.actions.members import hide_online, note_online
from accounts.models.friendships import friends_of
from game.chat import actions as chat
from game.friends import actions as friends
from game.friends.notices import FriendAccepted
from game.inbox import actions as inbox
from game.matches.models import Match, Player
from game.tables.actions import lobby
from game.tables.models import Kind, Table
from ledger.models import Period, Rating, Tally
from tests.support.friends import befriend
from tests.support.pages import download, words
from tests.support.tables import finished_table, make_move, running_table, sitters, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

LATEST = "/inbox/latest/"


@pytest.fixture
def client():
    return Client(headers={"Accept-Language": "en"})


@pytest.fixture
def friend(member, new_member):
    befriend(member, friend := new_member())
    note_online([friend.pk])
    return friend


def cards(response):
    return re.findall(r'<li data-key="(\w+)">.*?data-status="(\w+)"', response.text, re.DOTALL)


def test_a_profile_leads_from_asking_to_removing(client, member, new_member):
    profile = (other := new_member()).get_absolute_url()

    def press(**fields):
        client.post(f"{profile}friend/", fields)
        return words(client.get(profile))

    assert "Add as a friend" in words(client.get(profile))
    assert "Your request awaits an answer." in press()
    assert "Add as a friend" in press(action="decline")
    assert "only once in 24 hours" in press()
    friends.ask(other, member)
    assert "Accept Decline" in words(client.get(profile))
    assert "You are friends." in press(action="accept")
    assert "Add as a friend" in press(action="remove")
    assert client.post(f"{profile}friend/", {"action": "marry"}).status_code == 400


def test_the_tables_page_asks_in_the_background(client, member, new_member):
    def ask(other):
        path = f"{other.get_absolute_url()}friend/"
        return client.post(path, headers={"Accept": "application/json"}).json()

    assert ask(new_member()) == {"ok": True, "message": "Friend request sent: Oyuncu1"}
    assert ask(guests.create())["ok"] is False


def test_a_typed_name_is_found_in_any_case_and_a_wrong_one_is_kept(
    client, member, django_user_model
):
    other = django_user_model.objects.create_user("Işıl")
    refusal = client.post("/friends/", {"name": "<Işıltı>"})
    assert "No other member has that name." in words(refusal)
    assert 'value="&lt;Işıltı&gt;"' in refusal.text
    assert "Awaiting an answer Işıl" in words(
        client.post("/friends/", {"name": " IŞIL "}, follow=True)
    )
    assert other.notices.count() == 1


def test_a_guest_has_an_inbox_and_is_offered_an_account_for_the_rest(client, new_member):
    client.force_login(guests.create())
    profile = new_member().get_absolute_url()
    assert client.get("/inbox/").status_code == 200
    for answer in (client.get("/friends/"), client.post(f"{profile}friend/")):
        assert answer.url.startswith("/accounts/signup/")


def test_the_lobby_lists_those_online_first_and_says_what_they_do(client, member, new_member):
    away, idle, playing, waiting, beside = others = [new_member() for _ in range(5)]
    befriend(member, *others)
    note_online([each.pk for each in (idle, playing, waiting, beside, new_member())])
    lobby.practise(playing, "ihaleli")
    waiting_table([waiting])
    waiting_table([member, beside])
    expected = [("Oyuncu2", "online"), ("Oyuncu3", "playing"), ("Oyuncu4", "waiting")]
    expected += [("Oyuncu5", "here"), (away.username, "offline")]
    for path in ("/", f"{LATEST}?friends"):
        assert cards(client.get(path)) == expected


@pytest.mark.parametrize(
    ("seat_at", "table", "button"),
    [
        (waiting_table, {}, "Sit down"),
        (waiting_table, {"stake": 100}, "Sit (100 gold)"),
        (running_table, {"spectators": False}, "Sit down"),
        (running_table, {"stake": 100}, "Watch"),
        (running_table, {"stake": 100, "spectators": False}, None),
        (waiting_table, {"kind": Kind.PRIVATE}, None),
        (running_table, {"kind": Kind.PRIVATE}, None),
    ],
)
def test_a_friends_public_table_is_one_tap_away(client, friend, seat_at, table, button):
    note_online([friend.pk])
    code = seat_at([friend], **{"kind": Kind.PUBLIC} | table).code
    for path in ("/friends/", f"{LATEST}?friends"):
        ways = re.findall(rf"/{code}/[^>]*>([^<]*)", client.get(path).text)
        assert ways == ([button] if button else [])


def test_a_match_that_the_member_has_left_can_only_be_watched(client, member, friend):
    make_move(running_table([friend, member], kind=Kind.PUBLIC), 1, "leave")
    assert 'data-action="watch-friend"' in client.get("/friends/").text


def test_a_friend_from_a_match_that_is_over_can_be_invited_again(client, member, friend):
    finished_table([member, friend])
    assert 'data-action="invite"' in client.get("/friends/").text


def test_nobody_is_led_to_watch_one_who_blocks_them(client, member, friend, new_member):
    table = running_table([friend, other := new_member()], kind=Kind.PUBLIC)
    chat.set_block(other, member.username, "block")
    assert table.code not in client.get("/friends/").text


def test_one_who_hides_looks_just_like_one_who_is_offline(client, member, new_member):
    befriend(member, new_member(), hiding := new_member())

    def seen():
        pages = (client.get(path).text for path in ("/friends/", f"{LATEST}?friends"))
        return [re.sub(r'value="\w{64}"', "", page) for page in pages]

    offline, theirs = seen(), Client()
    theirs.force_login(hiding)
    theirs.post("/settings/online/", {"hide": "on"})
    theirs.get("/")
    running_table([hiding], kind=Kind.PUBLIC)
    assert seen() == offline
    theirs.post("/settings/online/")
    assert cards(client.get("/"))[0] == (hiding.username, "playing")


def test_one_tap_invites_and_one_tap_sits_down(client, member, friend):
    hide_online(friend, True)
    path = client.post(f"{friend.get_absolute_url()}invite/").url
    assert "Invited" in words(client.get("/"))

    client.force_login(friend)
    elsewhere = lobby.practise(friend, "ihaleli").get_absolute_url()
    for page in (LATEST, elsewhere):
        assert "invites you to a table: İhaleli. This ends your solo" in words(client.get(page))
    for _ in range(2):
        assert client.post(f"/inbox/{friend.notices.get().pk}/open/").url == path
    assert sitters(Table.objects.get(kind=Kind.PRIVATE))[:2] == [member, friend]
    assert words(client.get(LATEST)) == ""


def test_a_dismissed_invitation_can_be_taken_from_the_inbox_while_it_stands(
    client, member, friend, clock
):
    friends.invite(friend, member)
    path = f"/inbox/{member.notices.get().pk}/"
    client.post(f"{path}dismiss/")
    assert words(client.get(LATEST)) == ""
    assert f"{path}open/" in client.get("/inbox/").text
    clock.jump(601)
    assert "invites you" not in words(client.get("/inbox/"))
    assert "no longer open" in words(client.post(f"{path}open/", follow=True))


def test_nobody_touches_anothers_notice(client, member, friend, new_member):
    befriend(friend, third := new_member())
    table = friends.invite(friend, third)
    for verb in ("open", "dismiss"):
        assert table.code not in str(client.post(f"/inbox/{third.notices.get().pk}/{verb}/"))
    assert third.notices.unread().exists()


def test_any_call_leads_to_its_link_and_stops_in_time(client, member, clock):
    for about in "ab":
        minute = timedelta(minutes=1)
        inbox.notify(member, FriendAccepted(), about=about, url=f"/{about}/", alert_for=minute)
    button = re.search(r'action="(\S+/open/)"', client.get(LATEST).text)[1]
    assert client.post(button).url == "/b/"
    assert "/open/" in client.get(LATEST).text
    clock.jump(61)
    assert words(client.get(LATEST)) == "1 unread"


def test_the_inbox_marks_as_read_only_what_it_shows(client, member, friend):
    for number in range(22):
        inbox.notify(member, FriendAccepted(), about=str(number), sender=friend)
    assert words(client.get(LATEST)) == "22 unread"
    assert [words(client.get("/inbox/")).count("New ·") for _ in range(2)] == [20, 0]
    assert words(client.get(LATEST)) == "2 unread"


def test_a_page_whose_login_has_ended_is_told_to_stop_asking(client):
    assert client.get(LATEST).status_code == 204


@pytest.mark.parametrize("board", ["ihaleli", "kozmaca", "gold", "wins"])
def test_every_board_ranks_friends_among_themselves(client, member, friend, new_member, board):
    for score, each in enumerate([member, friend, new_member()], start=1):
        Tally.objects.create(
            member=each, period=Period.WEEK.current(), matches=9, wins=score, gold=score
        )
        for game, provisional in [("ihaleli", False), ("kozmaca", True)]:
            rating = {"value": score, "mu": 0, "sigma": 1, "provisional": provisional}
            Rating.objects.create(member=each, game=game, matches=9, **rating)

    def listed(query):
        context = client.get(f"/leaderboard/?board={board}{query}").context
        return [
            (row.rank, row.member.username) for row in context["rows"] or context["provisional"]
        ]

    assert listed("&friends=1") == [(1, "Oyuncu1"), (2, "Oyuncu0")]
    assert len(listed("")) == 3
    client.logout()
    assert len(listed("&friends=1")) == 3


def test_a_profile_has_the_record_with_and_against_that_member(client, member, new_member):
    other = new_member()
    for mode, their_seat, places, forfeited in [
        ("ihaleli-partners", 2, (1, 1), False),
        ("kozmaca-partners", 2, (1, 1), True),
        ("kozmaca-partners", 2, (3, 3), False),
        ("ihaleli-partners", 1, (1, 3), False),
        *[("ihaleli", 2, (2, 4), False)] * 2,
        ("gommeli", 1, (2, 2), False),
        ("kozmaca", 3, (3, 1), False),
        ("kozmaca", 3, (None, None), False),
    ]:
        match = Match.objects.create(table=Table.objects.create(mode=mode))
        own = {"member": member, "place": places[0], "forfeited": forfeited}
        Player.objects.create(match=match, seat=0, kind=Kind.PRIVATE, **own)
        Player.objects.create(match=match, seat=their_seat, member=other, place=places[1])
    Player.objects.create(match=Match.objects.earliest("pk"), seat=1, member=new_member(), place=3)

    assert (
        "As partners: 3 matches 1 Wins 2 Losses "
        "As rivals: 5 matches 3 You ahead 1 Same place 1 You behind"
    ) in words(client.get(other.get_absolute_url()))
    assert "The two of you" not in words(client.get(new_member().get_absolute_url()))


def test_the_download_has_friends_the_inbox_and_the_hiding(client, member, friend, new_member):
    friends.ask(new_member(), member)
    hide_online(member, True)
    data = json.loads(download(client))
    assert data["account"]["hides_online"] is True
    assert sorted((row["by"], row["to"], row["state"]) for row in data["friendships"]) == [
        ("Oyuncu0", "Oyuncu1", "accepted"),
        ("Oyuncu2", "Oyuncu0", "asked"),
    ]
    assert [(row["kind"], row["by"]) for row in data["inbox"]] == [("friend_request", "Oyuncu2")]


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize(
    ("path", "queries"),
    [("/friends/", 13), ("/inbox/", 8), (LATEST, 6), (f"{LATEST}?friends", 10)],
)
def test_queries_do_not_grow_with_friends_or_notices(
    client, member, new_member, django_assert_num_queries, path, queries, count
):
    for _ in range(count):
        befriend(member, friend := new_member())
        waiting_table([friend], kind=Kind.PUBLIC)
        friends.invite(friend, member)
        friends.ask(new_member(), member)
        friends.ask(member, new_member())
    note_online([each.pk for each in friends_of(member)])
    client.get(path)
    with django_assert_num_queries(queries):
        client.get(path)


def test_asking_for_news_costs_three_queries_when_there_is_none(
    client, member, django_assert_num_queries
):
    client.get(LATEST)
    with django_assert_num_queries(3):  # the session, the member, and what is unread
        client.get(LATEST)


def test_declining_a_request_that_was_accepted_meanwhile_says_so(client, member, friend):
    page = client.post(f"{friend.get_absolute_url()}friend/", {"action": "decline"}, follow=True)
    assert f"accepted meanwhile, so {friend} is your friend" in words(page)
    assert friends_of(member).contains(friend)
