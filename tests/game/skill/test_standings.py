"""The queue, the figures that it keeps, and the pages that show them."""

import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from accounts.actions import guests
from accounts.models import Member
from game import signals
from game.challenges import actions as challenges
from game.engine.live.autoplay import play_on
from game.farming import actions as farming
from game.matches.actions import play
from game.matches.models import Match, Player
from game.moderation.models import Report
from game.skill import actions, copying, judge
from game.skill.copying import Likeness
from game.skill.models import Judgement, Stage, Standing
from game.tables.actions import departure
from game.tables.models import Kind
from tests.support.accounts import sign_up
from tests.support.clubs import new_club
from tests.support.daily import DAY, UNTIL_MIDNIGHT, daily_match, medium, play_through
from tests.support.friends import befriend
from tests.support.gold import played_match
from tests.support.matches import stored_match
from tests.support.pages import Document, download, words
from tests.support.skill import judge_all, judged_matches
from tests.support.tables import running_table
from tests.support.watching import told

pytestmark = pytest.mark.usefixtures("clock")
BOARD = "/leaderboard/?board=ihaleli&by=skill"
MIGRATIONS = Path(signals.__file__).with_name("migrations")


def note(client, match):
    return client.get(f"{match.get_absolute_url()}skill/")


def listed(client, path=BOARD):
    return [row["member"] for row in client.get(path).context["rows"]]


def test_a_finished_match_is_judged_once_and_shown_to_its_player_alone(
    browser_of, members, expert_ready, clock
):
    match = stored_match(members[:1], kind=Kind.PRIVATE, length=3)
    client = browser_of(members[0])
    topic = f"skill:{match.code}"
    assert f'data-watch="{topic}"' in note(client, match).text
    assert told(topic, members[0]) == ""
    clock.jump(11)
    assert f'data-stamp="{told(topic, members[0])}"' in note(client, match).text
    assert "The judge is behind" in words(note(client, match))
    assert "data-behind" in client.get(BOARD).text

    actions.judge_waiting()
    signals.match_ended.send(Match, match=match, table=match.table)
    stored, record = Judgement.objects.get(), match.result.record
    findings = judge.judge_seat(record, 0)
    assert (stored.stage, stored.judge, stored.counts) == (Stage.DONE, judge.name(), True)
    assert (stored.figure, stored.par) == (findings.figure, round(judge.par(record)[0]))
    page, worst = note(client, match), findings.costliest
    assert ("data-watch" in page.text, told(topic, members[0])) == (False, "judged")
    assert f"Costliest, in deal {worst.deal + 1}" in words(page)
    assert f'/review/#deal-{worst.deal + 1}-move-{worst.move}"' in page.text
    assert note(browser_of(members[1]), match).status_code == 204


@pytest.mark.parametrize(
    ("share", "par", "verdict"),
    [(0, -200, "unlucky"), (0.4, -200, ""), (0, -10, ""), (2, 200, "wasteful"), (1, 200, "")],
)
def test_a_verdict_needs_both_halves_beyond_the_noise(member, share, par, verdict):
    played_match([member])
    judge_all(share, par=(par, 0, 0, 0))
    assert Judgement.objects.get().verdict == verdict


def test_a_fault_at_one_match_holds_up_no_other(client, member, expert_ready, monkeypatch, caplog):
    broken = played_match([member])
    monkeypatch.setattr(judge, "par", lambda record: 1 / 0)
    actions.judge_waiting()
    assert "The judge failed" in caplog.text
    assert not Judgement.objects.at(Stage.WAITING).exists()
    assert note(client, broken).status_code == 204
    assert json.loads(download(client))["judgements"][0]["figure"] is None


def test_on_a_busy_site_the_latest_match_goes_first_and_the_rest_trickle(
    members, clock, expert_ready, monkeypatch
):
    for member in members[:2]:
        played_match([member])
        clock.jump(1)
    running_table(members[2:])
    monkeypatch.setattr(actions, "BUSY", 1)
    monkeypatch.setattr(actions, "SECONDS_BETWEEN_STEPS", None)
    for waiting in (members[:1], []):
        actions.judge_waiting()
        assert [each.player.member for each in Judgement.objects.at(Stage.WAITING)] == waiting
        cache.delete("skill:step")


def test_the_upgrade_queues_old_matches(members):
    played_match(members[:2])
    running_table(members[2:])
    Judgement.objects.all().delete()
    [name] = (p.stem for p in MIGRATIONS.glob("*_old_matches_wait_for_the_judge.py"))
    import_module(f"game.migrations.{name}").queue(apps, SimpleNamespace(connection=connection))
    assert {each.player.member for each in Judgement.objects.at(Stage.WAITING)} == {*members[:2]}


@pytest.mark.parametrize(
    ("length", "took_hints", "counts"),
    [(3, False, True), (1, False, False), (3, True, False), (3, None, False)],
)
def test_which_solo_matches_count(member, length, took_hints, counts):
    stored_match([member], kind=Kind.PRACTICE, length=length)
    Player.objects.update(took_hints=took_hints)
    judge_all(0)
    assert Judgement.objects.get().counts is Standing.objects.exists() is counts


def test_cards_count_only_the_first_time(members):
    def take_up(member, offered):
        match = Match.objects.get(table=challenges.take_up(member, offered))
        ended = play_on(match.state, lambda state, seat: medium(state.deal_view(seat)))
        assert play.commit(match, ended, timezone.now())
        departure.vacate_seat(member)
        return match

    maker, taker = members[:2]
    offered = stored_match([maker], kind=Kind.PRACTICE, length=3)
    departure.vacate_seat(maker)
    first = take_up(taker, offered)
    tries = [first, take_up(taker, offered), take_up(maker, offered), take_up(maker, first)]
    assert [actions.counts(match.players.get()) for match in tries] == [True, False, False, False]


def test_hidden_cards_show_no_par_and_move_no_figure(client, member, clock):
    match = play_through(member, daily_match()).match
    judge_all(0, par=(-987, 0, 0, 0))
    actions.take_in_revealed()
    assert "data-figure" in note(client, match).text
    assert not re.search("−987|data-par|data-verdict", note(client, match).text)
    [row] = json.loads(download(client))["judgements"]
    assert (row["par"], row["par_lead"], row["verdict"], row["aces"]) == (None,) * 4
    assert "−987" not in words(client.get(member.get_absolute_url()))
    assert not Standing.objects.exists()

    clock.jump(UNTIL_MIDNIGHT)
    actions.take_in_revealed()
    client.force_login(member)
    assert "−987" in words(note(client, match))
    assert "par −987" in words(client.get(member.get_absolute_url()))
    assert member.standings.get(period="ever").matches == 1


def test_a_figure_shows_from_the_third_match_and_is_sure_from_the_tenth(browser_of, members):
    client, profile = browser_of(None), members[0].get_absolute_url()
    judged_matches(members[:2], (0.5, 0), times=2)
    assert "The figure shows after 1 more match." in words(client.get(profile))
    assert listed(client) == []
    judged_matches(members[:2], (0.5, 0), times=1)
    assert listed(client) == listed(client, "/leaderboard/") == members[1::-1]
    assert re.search(r"\d\d\.\d\? \w+ · [\d.]+ more to \w+ · 3 matches", words(client.get(profile)))
    judged_matches(members[:1], (0.5,), times=7)
    text = words(client.get(BOARD))
    assert re.search(r"Oyuncu1 3 \d\d\.\d\? \w+ 2 Oyuncu0 10 6\d\.\d Journeyman", text)
    assert re.search(r"Beginner bot: 40 .* Expert bot: 85", words(client.get(profile)))
    assert "Luck 10 deals Aces" in words(client.get(profile))


def test_a_guest_is_on_the_board_once_they_sign_up(client):
    guest = guests.create()
    client.force_login(guest)
    judged_matches([guest], (0,))
    assert "data-title" in client.get(guest.get_absolute_url()).text
    assert listed(client) == []
    sign_up(client)
    assert listed(client) == [Member.objects.get(pk=guest.pk)]


def test_the_board_is_narrowed_to_friends_or_to_a_club_of_ones_own(browser_of, members):
    judged_matches(members, (0, 0.2, 0.4, 0.6))
    befriend(members[1], members[3])
    club = new_club(members[1], [members[2]])
    client = browser_of(members[1])
    assert listed(client, f"{BOARD}&friends=1") == [members[1], members[3]]
    assert listed(client, f"{BOARD}&club={club.code}") == members[1:3]
    assert listed(browser_of(members[0]), f"{BOARD}&club={club.code}") == members


def test_no_menu_leads_to_an_empty_board(browser_of, members):
    judged_matches(members[:2], (0, 1), mode="kozmaca")
    played_match(members[2:3])
    client, seen, found = browser_of(members[0]), set(), {"/leaderboard/"}
    while found - seen:
        seen.add(path := min(found - seen))
        context = client.get(path).context
        assert context["rows"] or context["provisional"], path
        found |= {option.url for menu in context["menus"] for option in menu}
    assert {"?board=kozmaca&by=skill&period=month&friends=1", "?board=ihaleli", "?board=wins"} <= {
        path.removeprefix("/leaderboard/") for path in seen
    }


def test_a_months_first_three_keep_a_trophy(browser_of, members, moderator, clock):
    def trophies():
        actions.give_trophies()
        return list(Standing.objects.exclude(trophy=None).order_by("trophy").values_list("member"))

    judged_matches(members, (0.6, 0.4, 0.2, 0))
    assert trophies() == []
    played_match(members[:1])
    clock.jump(31 * DAY)
    assert trophies() == []  # One of its matches has yet to be judged.
    judge_all(0)
    assert trophies() == [(each.pk,) for each in members[:0:-1]]

    judged_matches(members[:1], (0,))
    client, winner = browser_of(None), members[3]
    assert listed(client, f"{BOARD}&period=month") == members[:1]
    assert "trophies 1 Oyuncu3 2 Oyuncu2" in words(client.get(f"{BOARD}&period=month"))
    assert "data-trophies" in client.get(winner.get_absolute_url()).text
    farming.set_off_boards(moderator, winner, "Hile", off=True)
    assert "data-trophies" not in client.get(winner.get_absolute_url()).text
    assert winner not in listed(client)


@pytest.mark.parametrize(("share", "is_reported"), [(0.9, True), (0.55, False)])
def test_one_who_copies_the_expert_is_reported_and_no_more(
    staff, members, expert_ready, monkeypatch, share, is_reported
):
    half = copying.ENOUGH // 2
    monkeypatch.setattr(copying, "likeness", lambda *_: Likeness(half, round(share * half)))
    judged_matches(members[:2], (0, 1), times=3)
    actions.look_for_copies()
    assert not Report.objects.exists()
    match = judged_matches(members[:2], (0, 1), times=1)
    actions.look_for_copies()
    assert [each.subject for each in Report.objects.all()] == members[:is_reported]
    assert not members[1].judgements.exclude(close_calls=None).exists()
    assert (match.get_absolute_url() in Document(staff.get("/staff/")).all("href")) is is_reported
    assert not members[0].sanctions.exists()
    assert listed(staff) == members[:2]


def test_the_download_has_it_all_and_deletion_leaves_none(client, member, new_member):
    judged_matches([member, other := new_member()], (0.5, 0))
    played_match([member])
    data = json.loads(download(client))
    assert [row["losses"]["play"] for row in data["judgements"]] == [
        {"lost": 25, "at_stake": 50}
    ] * 3
    assert [row["matches"] for row in data["skill"]] == [3, 3]
    departure.delete_account(member)
    judge_all()
    assert {each.member for each in (*Judgement.objects.all(), *Standing.objects.all())} == {other}
