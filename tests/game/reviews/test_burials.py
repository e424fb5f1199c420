"""In Gömmeli a burial is one decision, in whatever order its cards go down."""

import importlib
import pkgutil
import re
from itertools import permutations
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game import migrations
from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.moves import Bury, parse_move
from game.engine.records.positions import positions
from game.engine.views import deal_view
from game.farming import actions as farming
from game.farming import throwing
from game.farming.models import Inspection
from game.matches import advice
from game.matches.advice import Burial
from game.reviews import actions as reviews
from game.reviews.models import Review
from game.reviews.report import positions_in, progress
from game.tables.actions import departure
from tests.support.matches import stored_match
from tests.support.mistakes import burying, playing, review_of
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("expert_ready", "clock")
either_way = pytest.mark.parametrize("blind", [False, True])

HAND = (
    "KS",
    "9S",
    "5S",
    "3S",
    "QH",
    "9H",
    "7H",
    "4H",
    "2H",
    "QC",
    "3C",
    "2C",
    "QD",
    "JD",
    "9D",
    "4D",
)
KITTY = ("JH", "5H", "8C", "2D")
WORST = ("QH", "9H", "7H", "KS")


@pytest.fixture
def declare(member, new_member, monkeypatch):
    """The member plays 8 in hearts, and buries these cards. The clock buries what is missing."""
    others = [card for card in DECK if card not in HAND + KITTY]
    deck = (*HAND, *others[::2], *others[1::2], *KITTY)
    dealt = shuffle.dealt
    monkeypatch.setattr(shuffle, "dealt", lambda game, _: dealt(game, deck))
    company = [member, new_member(), new_member()]

    def declare(cards, blind=False):
        def choose(view):
            if burying(view):
                return Bury(cards[len(view.buried)])
            wanted = ("bid 8", "trump H") if view.seat == 0 else ("pass",)
            return parse_move(next((m for m in wanted if m in view.legal), view.legal[0]))

        for each in company:
            departure.vacate_seat(each)
        incidents = {f"0.bury.{3 + len(cards)}": "timeout"}
        settings = {"mode": "gommeli", "length": 1, "options": {"blind": blind}}
        return stored_match(company, incidents, choose=choose, **settings)

    return declare


def burial_in(match):
    [decision] = (each for each in advice.decisions(match.result, 0) if burying(each.view))
    return decision


def advised(declare, blind):
    return advice.best_choice(burial_in(declare(WORST, blind)).view).cards


def reviewed(member, match):
    reviews.request_review(member, match)
    while Review.objects.under_way().exists():
        reviews.advance_reviews()
    return member.reviews.get(match=match)


def test_the_order_changes_nothing_in_a_review(declare, member):
    orders = ("3S", "8C", "2C", "3C"), ("2C", "3C", "8C", "3S")
    first, second = (reviewed(member, declare(cards)) for cards in orders)
    assert (first.decisions, first.mistakes) == (second.decisions, second.mistakes)
    assert not [each for each in first.mistakes if each["better"].startswith("bury")]


@either_way
def test_the_hints_cards_are_no_mistake_in_any_order(declare, blind):
    cards = advised(declare, blind)
    found = [burial_in(declare(order, blind)) for order in list(permutations(cards))[::7]]
    assert found == [found[0]] * 4
    assert found[0].move == Burial(cards)
    assert advice.mistake(found[0]) is None


@either_way
def test_a_hint_in_mid_burial_gives_the_rest_of_the_same_cards(declare, blind):
    cards = advised(declare, blind)
    match = declare(cards[::-1], blind)
    [stages] = positions(match.result.record)
    stage = stages[burial_in(match).move_index + 2]
    assert advice.best_choice(deal_view(stage.deal, 0, score=stage.score)) == Burial(cards[:2])


@either_way
def test_a_bad_burial_is_one_mistake_at_one_cost(declare, blind):
    first, second = (advice.mistake(burial_in(declare(c, blind))) for c in (WORST, WORST[::-1]))
    assert first == second
    assert first.better == str(Burial(advised(declare, blind)))
    assert first.loss > 10


@either_way
def test_the_member_answers_only_for_their_own_cards_when_the_clock_finishes(declare, blind):
    cards = advised(declare, blind)
    begun = burial_in(declare(cards[:2], blind))
    assert (begun.move, advice.mistake(begun)) == (Burial(cards[:2]), None)
    assert advice.mistake(burial_in(declare(WORST[:3], blind))).loss > 10
    assert not any(burying(each.view) for each in advice.decisions(declare((), blind).result, 0))


def test_the_search_for_rings_weighs_a_burial_once(declare):
    def finding(cards):
        return throwing._examine_cards([burial_in(declare(cards))], deals=[0])

    assert finding(WORST) == finding(WORST[::-1])
    assert [each.made for each in finding(WORST).moves] == [str(Burial.of(WORST))]
    assert finding(WORST).against_chance > 0 > finding(advised(declare, False)).against_chance


@either_way
def test_it_is_tried_again_as_a_whole(declare, member, client, blind):
    client.cookies["django_language"] = "en"
    review = review_of(member, declare(WORST, blind), (burying, 24))
    [position] = positions_in(review)
    better = advice.parse_choice(position.mistake.better).cards

    def page(cards):
        return client.get(position.url + "".join(f"&card={card}" for card in cards))

    assert progress(member)["recent"] == (24, 0)
    report = client.get(f"{review.match.get_absolute_url()}review/")
    assert report.text.count('class="spot marked"') == 4
    offered = re.findall(r'name="card" value="(..)"', page(()).text)
    assert set(offered) == set(HAND if blind else HAND + KITTY)
    for cards in (), better[:3], (*better, WORST[0]), (*better[:3], better[0]), (*better[:3], "AS"):
        assert not re.search("advised|data-cost", page(cards).text)
    assert "Pick exactly 4 cards. You have picked 3." in words(page(better[:3]))
    assert "Just what the expert" in words(page(better[::-1]))
    assert "about 24 points" in words(page(WORST))
    assert "would choose otherwise" in words(page((*better[:2], *WORST[:2])))


def upgrade():
    names = (each.name for each in pkgutil.iter_modules(migrations.__path__))
    [name] = (each for each in names if each.endswith("burials_are_one_decision"))
    migration = importlib.import_module(f"game.migrations.{name}")
    migration.judge_again(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize(("state", "cards"), [("done", WORST), ("under_way", WORST[:2])])
def test_the_upgrade_reviews_again_what_was_judged_card_by_card(declare, member, state, cards):
    right = reviewed(member, declare(cards))
    by_card = [{"deal": 0, "move": move, "better": "bury 2C", "loss": 30} for move in (4, 5)]
    decisions = right.decisions + len(cards) - 1
    done = decisions if state == "done" else 6
    Review.objects.update(state=state, decisions=decisions, reviewed=done, mistakes=by_card)
    upgrade()
    again = reviewed(member, right.match)
    assert (again.decisions, again.mistakes) == (right.decisions, right.mistakes)


def test_the_upgrade_keeps_a_review_that_faulted_no_buried_card(declare, member):
    review = review_of(member, declare(WORST), (playing, 9))
    Review.objects.update(decisions=review.decisions + 3, reviewed=review.decisions + 3)
    upgrade()
    stored = Review.objects.values_list("state", "decisions", "reviewed", "mistakes").get()
    assert stored == ("done", review.decisions, review.decisions, review.mistakes)


def test_the_upgrade_has_the_expert_look_again_at_a_seat_that_it_faulted(declare):
    match = declare(WORST)
    by_card = {"deal": 0, "move": 5, "made": "bury 9H", "better": "bury 2C", "loss": 30}
    Inspection.objects.create(
        player=match.players.get(seat=0), done=True, way="cards", moves=[by_card]
    )
    upgrade()
    assert farming.advance()
    right = throwing.examine(match.result, 0)
    assert Inspection.objects.get().moves == [each._asdict() for each in right.moves]
