import json
import re
from datetime import date

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.actions import guests
from game.daily import actions as weeks
from game.daily.models import Attempt, DailyMatch, WeekScore
from game.daily.views import boards
from game.engine.daily import MODES
from game.engine.shuffle import commitment
from game.matches.actions import settle
from game.tables.actions import departure
from ledger.models import Reputation
from tests.support.daily import (
    DAY,
    UNTIL_MIDNIGHT,
    begin,
    daily_match,
    expert_makes,
    finish_with,
    first_legal,
    medium,
    play_through,
    set_expert,
)
from tests.support.friends import befriend
from tests.support.pages import download, words
from tests.support.tables import play_deal, state_of

pytestmark = pytest.mark.usefixtures("clock")

TODAY = "/daily/2030-01-01/ihaleli/"


@pytest.fixture
def client():
    return Client(headers={"accept-language": "en"})


@pytest.fixture
def rivals(member, new_member):
    """The member ties for second place with a friend."""
    daily, (best, friend, last) = daily_match(), (new_member() for _ in range(3))
    befriend(member, friend)
    for each, points in ((best, (90, 30)), (member, (70, 10)), (friend, (70, 10)), (last, (-50,))):
        finish_with(each, daily, *points)
    expert_makes(daily, 50, 20)
    weeks.tally()
    return best, friend, last


def test_one_who_is_off_the_boards_is_shown_no_rank(client, member, rivals):
    Reputation.objects.create(member=member, off_boards=True)
    page = client.get(TODAY)
    assert "Your points +80 Expert +70 Off the boards" in words(page)
    assert "rank" not in page.context["share_text"]
    assert [row.member for row in page.context["friends"]] == [rivals[1]]


def test_staff_see_a_daily_table_only_while_somebody_sits_at_it(client, member, moderator):
    begin(member, daily_match())
    current = begin(member, daily_match("gommeli")).table
    client.force_login(moderator)
    assert list(client.get("/staff/tables/").context["page"]) == [current]


def test_the_button_leads_to_ones_table_and_afterwards_to_the_result(client, member):
    first, again = (client.post("/play/daily/", {"mode": "ihaleli"}).url for _ in range(2))
    assert first == again == Attempt.objects.get().match.table.get_absolute_url()
    assert "Daily match The same cards for everyone Continue" in words(client.get("/"))
    finish_with(member, daily_match(), 70)
    assert client.post("/play/daily/", {"mode": "ihaleli"}).url == TODAY
    assert "Daily match 🔥 1 day in a row Play" in words(client.get("/"))
    assert "İhaleli: +70 points" in words(client.get("/daily/"))


@pytest.mark.parametrize(
    "fields",
    [{"mode": "kozmaca-partners"}, {"day": "2030-01-02"}, {"day": "2029-06-01"}, {"day": "dün"}],
)
def test_a_match_that_there_is_not_is_refused_in_words(client, member, fields):
    page = client.post("/play/daily/", {"mode": "ihaleli", **fields}, follow=True)
    assert "There is no daily match in that game on that day." in page.text
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("path", ["2030-01-02/ihaleli", "2030-02-30/ihaleli", "2030-01-01/tavla"])
def test_a_day_without_a_match_has_no_page(client, path):
    assert client.get(f"/daily/{path}/").status_code == 404


def test_a_visitor_becomes_a_guest_for_a_past_day_only(client):
    assert client.post("/play/daily/", {"mode": "ihaleli"}).url.startswith("/accounts/login/")
    assert get_user(client).is_anonymous
    assert "/tables/" in client.post("/play/daily/", {"mode": "ihaleli", "day": "2029-12-31"}).url
    assert get_user(client).is_guest
    refused = client.post("/play/daily/", {"mode": "ihaleli"}, follow=True)
    assert "Today's match is for members." in words(refused)
    assert "Yesterday's match The same cards for everyone Continue" in words(client.get("/"))


def test_after_midnight_a_new_try_is_of_the_new_day_and_an_old_one_goes_on(client, member, clock):
    table = begin(member, daily_match()).table
    days_named = re.findall(r'name="day" value="(.*?)"', client.get("/daily/").text)
    assert days_named == ["2030-01-01"]
    clock.jump(UNTIL_MIDNIGHT)
    client.post("/play/daily/", {"mode": "ihaleli"})
    assert Attempt.objects.latest("pk").daily.day == date(2030, 1, 2)
    assert "İhaleli Unfinished" in words(client.get("/daily/past/"))
    going_on = client.post("/play/daily/", {"mode": "ihaleli", "day": "2030-01-01"})
    assert going_on.url == table.get_absolute_url()


def test_the_result(client, member, rivals):
    best, friend, last = rivals
    page = words(client.get(TODAY))
    assert "Your points +80 Expert +70 Your rank 2 / 4 Your score 62.5 / 100 🔥 1 day" in page
    assert (
        f"Your friends Rank Player Points Score 2 {member} +80 62.5 2 {friend} +80 62.5 Deal"
        in page
    )
    assert "Deal 1 You +70 Expert +50 −50 Against 3 other players: 50% +90" in page
    assert f"1 {best} +120 100.0 2 {member} +80 62.5 2 {friend} +80 62.5 4 {last} −50 0.0" in page


def test_one_stands_among_ones_friends_however_many_did_better(client, member, rivals, monkeypatch):
    monkeypatch.setattr(boards, "FRIENDS_SHOWN", 1)
    best, _, last = rivals
    befriend(member, best)
    assert [row.member for row in client.get(TODAY).context["friends"]] == [best, member]
    client.force_login(last)
    assert "Your friends" not in client.get(TODAY).text


def test_the_text_to_share_gives_no_deal_away(client, rivals):
    assert client.get(TODAY).context["share_text"].splitlines() == [
        "Batak · Daily match · 1 January",
        "İhaleli: +80 points · rank 2 / 4",
        "Against the expert: 🟩🟥🟨🟨🟨",
        f"http://testserver{TODAY}",
    ]


def test_a_past_day_tells_where_one_would_have_come(client, rivals, new_member, clock):
    daily, late = daily_match(), new_member()
    clock.jump(UNTIL_MIDNIGHT)
    finish_with(late, daily, 70)
    client.force_login(late)
    page = words(client.get(TODAY))
    assert "this is not ranked. Your rank would have been 4." in page
    assert "Against 4 other players: 50%" in page


def test_a_tie_keeps_its_rank_over_a_page_break(client, member, rivals, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 1)
    pages = (client.get(f"{TODAY}?page={number}").context["rows"] for number in range(1, 5))
    listed = [(row.rank, row.member) for [row] in pages]
    assert listed == [(1, rivals[0]), (2, member), (2, rivals[1]), (4, rivals[2])]


@pytest.mark.parametrize("path", [TODAY, "/daily/week/"])
def test_each_board_has_a_friends_filter(client, member, rivals, path):
    rows = client.get(f"{path}?friends=1").context["rows"]
    assert [row.member for row in rows] == [member, rivals[1]]


def test_the_weeks_table(client, member, rivals, clock):
    page = words(client.get("/daily/week/?week=soon&board=x"))
    assert "31 Dec \N{EN DASH} 6 Jan 2030" in page
    assert f"Your rank 2 / 4 62.5 Rank Player Days Score 1 {rivals[0]} 1 100.0" in page
    assert "Nobody is ranked" in client.get("/daily/week/?board=gommeli").text
    clock.jump(13 * DAY)
    client.logout()
    assert "Nobody is ranked" in (page := client.get("/daily/week/").text)
    assert 'href="?week=2029-12-31"' in page
    assert str(member) in words(client.get("/daily/week/?week=2030-01-06"))


def test_no_link_leads_to_an_empty_board(client, member):
    for path in ("/daily/", "/daily/past/", TODAY):
        page = client.get(path).text
        assert ("/daily/week/" in page, "tabs games" in page) == (False, False)
    finish_with(member, daily := daily_match("gommeli"), 70)
    expert_makes(daily, 50)
    weeks.tally()
    [link] = re.findall(r'href="(/daily/week/.*?)"', client.get("/daily/").text)
    for page in (client.get(link).context, client.get(daily.get_absolute_url()).context):
        assert [mode.value for mode in page["modes"]] == ["gommeli"]
        assert [row.member for row in page["rows"]] == [member]


def test_the_table_is_told_only_of_a_deal_that_one_has_finished(client, rivals, new_member):
    client.force_login(member := new_member())
    table = begin(member, daily_match()).table
    assert client.get(f"{TODAY}last-deal/").status_code == 204
    play_deal(table)
    points = state_of(table).match.sheet[0].points[0]
    spread = client.get(f"{TODAY}last-deal/").context["spread"]
    assert (spread.points, spread.expert) == (points, 50)
    assert spread.others.counts == {90: 1, 70: 2, -50: 1}
    assert client.get(TODAY).context["spreads"] == [spread]


def test_commitments_show_from_the_start_and_secrets_from_the_end(client, clock):
    def seals(name):
        return re.findall(f"data-{name}>(.*?)<", client.get(TODAY).text)

    promised = seals("commitment")
    assert (len(promised), seals("secret")) == (5, [])
    clock.jump(UNTIL_MIDNIGHT)
    assert list(map(commitment, seals("secret"))) == promised


def test_a_day_on_which_nobody_played(client, clock):
    assert words(client.get("/daily/")).count("No result yet") == len(MODES)
    clock.jump(3 * DAY)
    assert f'href="{TODAY}"' in client.get("/daily/past/").text
    assert "Nobody was ranked on this day." in client.get(TODAY).text
    assert "no two lines to compare" in client.get(f"{TODAY}lines/", follow=True).text
    assert "/tables/" in client.post("/play/daily/", {"mode": "ihaleli", "day": "2030-01-01"}).url


def test_a_cancelled_try_is_offered_afresh_and_is_still_ranked(client, member):
    daily, pages = daily_match(), ("/", "/daily/", TODAY)
    cancelled = begin(member, daily)
    assert 'name="continue"' in client.get(TODAY).text
    stale = {"mode": "ihaleli", "day": "2030-01-01", "continue": ""}
    assert client.post("/play/daily/", stale).url == cancelled.table.get_absolute_url()
    settle.cancel(cancelled.pk)
    assert not any("Continue" in words(client.get(page)) for page in pages)

    page = client.post("/play/daily/", stale, follow=True)
    assert "Your match was cancelled, and does not count as your try." in words(page)
    assert 'data-action="daily-ihaleli"' in page.text
    table = client.post("/play/daily/", {"mode": "ihaleli"}).url
    attempt = finish_with(member, daily, 70)
    assert table == attempt.match.table.get_absolute_url() != cancelled.table.get_absolute_url()
    assert (Attempt.objects.get().points, attempt.ranked, attempt.streak) == (70, True, 1)
    assert client.post("/play/daily/", stale).url == TODAY


@pytest.mark.parametrize("mode", MODES)
def test_from_the_next_day_ones_line_stands_beside_the_best(client, members, clock, mode):
    def strays_in_the_third_trick(view):
        return medium(view) if len(view.winners) < 2 else first_legal(view)

    daily = daily_match(mode)
    tries = [
        play_through(members[0], daily),
        play_through(members[1], daily, strays_in_the_third_trick),
    ]
    best, own = sorted(tries, key=lambda each: (-each.points, each.member_id))
    set_expert(daily, own.match.result)
    client.force_login(own.member)
    path = f"{daily.get_absolute_url()}lines/"
    assert "Both played this deal in the same way" in client.get(f"{path}?against=best").text

    clock.jump(UNTIL_MIDNIGHT)
    page = client.get(f"{path}?deal=2")
    ours, theirs = (each.match.result.record.deals[1].moves for each in (own, best))
    at = next(index for index in range(len(ours)) if ours[index] != theirs[index])
    for each in (own, best):
        assert f"/matches/{each.match.code}/replay/#deal=2&amp;move={at}&amp;seat=0" in page.text
    marked = {face.card for face in page.context["position"]["hand"] if face.marked}
    assert marked == {ours[at][1][-2:], theirs[at][1][-2:]}

    client.logout()
    assert f"Deal {best.member} Expert" in words(client.get(path))


def test_the_download_holds_ones_results_and_they_go_with_the_account(client, member, rivals):
    data = json.loads(download(client))
    assert data["daily_matches"] == [
        {"day": "2030-01-01", "mode": "ihaleli", "points": 80, "ranked": True, "streak": 1}
        | {"match_code": member.daily_attempts.get().match.code}
    ]
    assert data["daily_weeks"] == [
        {"monday": "2029-12-31", "mode": "ihaleli", "score": 625, "matches": 1}
    ]
    guest = guests.create()
    begin(guest, daily_match(day=date(2029, 12, 31)))
    begin(member, daily_match("gommeli"))
    for each in (member, guest):
        departure.delete_account(each)
    assert {each.member for each in (*Attempt.objects.all(), *WeekScore.objects.all())} == {*rivals}
    assert DailyMatch.objects.get(mode="ihaleli", day=date(2030, 1, 1)).field.size == 3


@pytest.mark.parametrize("more", [0, 4])
def test_more_players_cost_no_more_queries(client, member, rivals, new_member, more):
    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    for points in range(more):
        friend = new_member()
        befriend(member, friend)
        finish_with(friend, daily_match(), 10 * points)
    weeks.tally()
    client.get("/daily/past/")  # It draws yesterday's cards.
    pinned = {"/daily/": 9, "/daily/past/": 12, "/daily/week/": 14, TODAY: 15}
    pinned[f"{TODAY}last-deal/"] = 5
    assert {path: queries(path) for path in pinned} == pinned
