import random
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts.models import Member
from game.challenges import actions as challenges
from game.challenges.actions import ChallengePlayed
from game.chat import actions as chat
from game.engine.games import MODES
from game.engine.live.commands import ConnectionLost, MemberMove, Tick
from game.engine.moves import parse_move
from game.matches.actions import bot_moves, play, settle
from game.matches.models import Match
from game.tables.actions import departure
from game.tables.models import Kind, Table
from tests.support.matches import stored_match
from tests.support.pages import words
from tests.support.tables import connect, fresh, make_move, play_deal, running_table

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def offered(members):
    return stored_match(members[:1], kind=Kind.PRACTICE, mode="kozmaca", length=1)


def played_by(member, offered):
    table = challenges.take_up(member, offered)
    play_deal(table)
    return fresh(table).match


def page_for(member, offered, **query):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(member)
    return client.get(offered.challenge_url(), query)


@pytest.mark.parametrize("mode", MODES)
def test_the_same_moves_make_the_same_match(members, monkeypatch, mode):
    offered = stored_match(members[:1], kind=Kind.PRACTICE, mode=mode, length=1)
    original, rng = offered.result.record.deals[0], random.Random(0)
    monkeypatch.setattr("game.bots.choose", lambda view, *_, **__: rng.choice(view.legal))
    sources = zip(original.moves, offered.result.sources[0], strict=True)
    own = [move for (_, move), source in sources if source != "bot"]

    table = challenges.take_up(members[1], offered)
    connect(table)
    while not (match := Match.objects.get(pk=table.match_id)).finished_at:
        if match.state.bots_to_move:
            bot_moves.move_at_once(match)
        else:
            play.submit(match.pk, MemberMove(0, match.state.step, parse_move(own.pop(0))))
    again = match.result.record.deals[0]
    assert (again.hands, sorted(again.moves)) == (original.hands, sorted(original.moves))
    assert match.result.sheet == offered.result.sheet


def test_a_visitor_takes_it_up_as_a_guest_and_a_second_tap_finds_the_same_table(client, offered):
    first, second = (client.post(offered.challenge_url()) for _ in range(2))
    table = Table.objects.get(competition="challenge")
    assert first.url == second.url == table.get_absolute_url()
    assert table.seats.get(position=0).member.is_guest


def test_only_a_finished_solo_match_is_a_challenge(client, members, offered):
    shared = stored_match(members[1:3], length=1)
    under_way = challenges.take_up(members[3], offered).match
    for match in (shared, under_way):
        assert client.post(match.challenge_url()).status_code == 404
    assert not Member.objects.filter(is_guest=True).exists()


def test_the_first_try_counts_and_the_challenger_is_told_once(members, offered):
    owner, taker = members[:2]
    first, second = played_by(taker, offered), played_by(taker, offered)
    played_by(owner, offered)
    theirs, yours = first.players.get().points, offered.players.get().points
    assert [notice.content for notice in owner.notices.all()] == [ChallengePlayed(theirs, yours)]
    for member in (owner, taker):
        page = page_for(member, offered)
        assert page.context["deals"] == [(yours, theirs)]
        assert first.code in page.text
        assert second.code not in page.text


def test_results_wait_until_one_has_played_and_say_who_took_hints(members, offered):
    played_by(members[1], offered).players.update(took_hints=True)
    assert members[1].username not in words(page_for(members[2], offered))
    assert f"{members[1].username} With hints" in words(page_for(members[0], offered))


def test_blocked_and_deleted_takers_are_not_listed(members, offered):
    for taker in members[1:]:
        played_by(taker, offered)
    with CaptureQueriesContext(connection) as with_three:
        page_for(members[0], offered)
    queries = len(with_three)
    chat.set_block(members[0], members[1].username, "block")
    departure.delete_account(members[2])
    with CaptureQueriesContext(connection) as with_one:
        page = page_for(members[0], offered, **{"with": "nobody"})
    assert [taker.member for taker in page.context["takers"]] == [members[3]]
    assert len(with_one) == queries


def test_the_link_unfurls_with_a_picture(client, members, offered):
    page = client.get(offered.challenge_url()).text
    assert f'og:title" content="{members[0].username} sana meydan okuyor"' in page
    address = page.split('og:image" content="')[1].split('"')[0]
    assert Image.open(BytesIO(client.get(address).content)).size == (1200, 630)


def left_at_once(table):
    make_move(table, 0, "leave")
    play_deal(table)
    return fresh(table).match


def finished_by_a_stand_in(table):
    """As happened before a solo match waited for its member."""
    connect(table)
    make_move(table, 0, "bid 3")
    play.submit(table.match_id, ConnectionLost(0, since=0))
    play.submit(table.match_id, Tick())
    play_deal(table)
    assert not fresh(table).match.players.get().forfeited


@pytest.mark.parametrize("end", [left_at_once, finished_by_a_stand_in])
def test_a_try_that_a_bot_finished_is_nobodys_score(members, offered, end):
    owner, taker = members[:2]
    end(challenges.take_up(taker, offered))
    assert not owner.notices.exists()
    for viewer in (owner, taker):
        page = page_for(viewer, offered)
        assert f"{taker.username} Did not play it through" in words(page)
        assert (page.context["pair"], "is ahead" in page.text) == (None, False)


def test_a_first_try_that_was_dropped_is_over(members, offered):
    settle.cancel(challenges.take_up(members[1], offered).match_id)
    assert "your first try through, so it has no score" in words(page_for(members[1], offered))


def test_a_match_that_was_left_offers_its_cards_and_no_score(client, members):
    left = left_at_once(running_table(members[:1], kind=Kind.PRACTICE, length=1))
    played_by(members[1], left)
    page = page_for(members[1], left)
    assert "no score to beat" in words(page)
    assert not any(claim in page.text for claim in ("is ahead", "og:image", "to-beat"))
    assert not members[0].notices.exists()
    assert client.get(f"{left.get_absolute_url()}challenge.png").status_code == 404
