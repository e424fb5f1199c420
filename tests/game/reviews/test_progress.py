"""The profile's sum of a member's reviews, and their mistakes to try again."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine.games import MODES
from game.engine.moves import parse_move
from game.matches.actions import shared_deals
from game.reviews.report import progress
from game.tables.models import Table
from tests.support.matches import stored_match
from tests.support.mistakes import bidding, playing, review_of
from tests.support.pages import words


@pytest.fixture(autouse=True)
def _in_english(client, clock):
    client.cookies["django_language"] = "en"


def offered(client, member):
    page = client.get(member.get_absolute_url()).text
    return list(map(html.unescape, re.findall(r'href="([^"]+)" data-action="retry"', page)))


def test_the_empty_state_leads_to_a_match_and_then_to_its_review(client, member):
    assert "Play a match against bots" in words(client.get(member.get_absolute_url()))
    match = stored_match([member], length=1)
    assert f'action="/matches/{match.code}/review/"' in client.get(member.get_absolute_url()).text
    review_of(member, match)
    page = words(client.get(member.get_absolute_url()))
    assert ("Well played" in page, "Review my last match" in page) == (True, False)


def test_losses_are_by_the_deal_and_the_costliest_three_come_first(client, member):
    review_of(member, stored_match([member], length=3), (bidding, 30), (playing, 6), (playing, 12))
    review_of(member, stored_match([member], length=1), (bidding, 10), (playing, 20))
    assert "In bidding 10.0 In play 9.5" in words(client.get(member.get_absolute_url()))
    shown = progress(member)
    assert [bar.losses for bar in shown["chart"].bars] == [(10, 6), (10, 20)]
    assert [offer.position.mistake.loss for offer in shown["offers"]] == [30, 20, 12]


def test_older_reviews_are_compared_but_not_offered(member, clock):
    for loss in (50, *[4] * 10):
        clock.jump(600)
        review_of(member, stored_match([member], length=1), (bidding, loss))
    shown = progress(member)
    assert (shown["recent"], shown["earlier"]) == ((4, 0), (50, 0))
    assert {offer.position.mistake.loss for offer in shown["offers"]} == {4}


def test_a_deal_that_the_member_never_played_does_not_count(members):
    match = stored_match(members[:2], {"1.play.6": "leave"}, mode="kozmaca", length=5)
    review_of(members[1], match, (bidding, 30))
    assert progress(members[1])["recent"] == (15, 0)


def test_the_answer_comes_only_after_a_choice(client, member):
    review = review_of(member, stored_match([member], length=1), (playing, 12), (bidding, 5))
    [mistake, _], [url, following] = review.mistakes, offered(client, member)
    for query in ("", "&choice=play+ZZ", "&choice=surrender"):
        page = client.get(url + query).text
        assert not re.search("advised|expert.{1,6}s choice|data-cost", page)
        assert set(re.findall('name="choice" value="([^"]+)"', page)) == set(mistake["costs"])
    for move, cost in mistake["costs"].items():
        page = client.get(f"{url}&choice={move}").text
        assert f'data-cost="{cost}"' in page
        assert re.findall(r'value="([^"]+)"[^>]*advised', page) == [mistake["better"]]
        assert html.escape(following) in page


@pytest.mark.parametrize(
    ("mode", "is_wanted"),
    [
        ("ihaleli", lambda view: view.phase == "trump"),
        ("gommeli", lambda view: view.phase == "play" and view.buried),
        ("ihaleli-partners", lambda view: view.to_move == (2,) and view.winners),
        ("kozmaca", lambda view: view.phase == "bid"),
    ],
)
def test_a_position_has_its_legal_moves_and_no_unseen_card(client, members, mode, is_wanted):
    def outbid_all(view):
        return parse_move(view.legal[-1 if view.phase == "bid" and view.seat == 0 else 0])

    match = stored_match(members[: MODES[mode].seats], choose=outbid_all, mode=mode, length=1)
    client.force_login(members[0])
    review_of(members[0], match, (is_wanted, 9))
    response = client.get(offered(client, members[0])[0])
    view = response.context["view"]
    assert sorted(re.findall('name="choice" value="([^"]+)"', response.text)) == sorted(view.legal)
    drawn = re.findall(r'class="card" data-suit="(.)"><b>(\w+)</b>', response.text)
    seen = {*view.hand, *view.buried, *(card for _, card in view.plays)}
    seen.update(*view.seen_hands.values())
    assert {rank.replace("10", "T") + suit for suit, rank in drawn} == seen


def test_nobody_else_sees_any_of_it(client, member, members):
    review_of(member, stored_match([member, members[0]], length=1), (bidding, 30))
    [url] = offered(client, member)
    client.force_login(members[0])
    assert "Getting better" not in words(client.get(member.get_absolute_url()))
    assert client.get(url).url.endswith("/review/")
    client.logout()
    assert client.get(url).url.startswith("/accounts/login/")


def test_a_match_whose_cards_are_hidden_is_left_out(client, member, clock):
    match = stored_match([member], length=1)
    review_of(member, match, (bidding, 30))
    [url] = offered(client, member)
    deals = shared_deals.draw(match.table.game, 1, timezone.now() + timedelta(hours=1))
    Table.objects.update(deals=deals, competition="tournament")
    assert progress(member) == {"to_review": None}
    assert client.get(url).status_code == 302
    clock.jump(3600)
    assert offered(client, member) == [url]


@pytest.mark.parametrize("matches", [1, 4])
def test_queries_do_not_grow_with_the_reviews(client, member, matches, django_assert_num_queries):
    for _ in range(matches):
        review_of(member, stored_match([member], length=1), (bidding, 30), (playing, 5))
    with django_assert_num_queries(2):
        url = progress(member)["offers"][0].position.url
    with django_assert_num_queries(9):
        client.get(url)
