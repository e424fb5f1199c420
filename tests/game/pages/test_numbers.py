import re

import pytest
from django.utils import translation

from game.engine import bidding
from game.engine.games import Ihaleli
from game.engine.timeouts import timeout_move
from game.pages import charts
from game.pages.numbers import numbers
from tests.batak_site.test_translations import strings_in
from tests.support.deals import after_moves, new_deal
from tests.support.site import ROOT

SOURCES = [
    *ROOT.glob("game/pages/**/*.py"),
    *ROOT.glob("game/*/faq.py"),
    *ROOT.glob("templates/pages/**/*.html"),
    ROOT / "templates/pages/welcome.html",
]


def test_no_sentence_has_a_digit_of_its_own_in_either_language():
    english = set().union(*map(strings_in, SOURCES))
    with translation.override("tr"):
        turkish = set(map(translation.gettext, english))
    assert [text for text in english | turkish if re.search(r"\d", text)] == []


def test_every_number_is_quoted_somewhere():
    text = "".join(path.read_text() for path in SOURCES)
    quoted = {name for pair in re.findall(r"%\((\w+)\)s|{{ (\w+) }}", text) for name in pair}
    assert set(numbers()) - quoted == set()


@pytest.mark.django_db
def test_a_changed_constant_changes_the_pages(client, monkeypatch):
    monkeypatch.setattr(Ihaleli, "bidding", bidding.Auction(lowest=2, highest=13, forced=1))
    assert "auction opens at 2 in İhaleli" in client.get("/en/faq/").text
    assert "Söz en az 2, en çok 13" in client.get("/tr/rules/").text


@pytest.mark.parametrize(
    ("language", "gold", "lengths"),
    [("tr", "2.500", "3, 5, 7, 9 ya da 11"), ("en", "2,500", "3, 5, 7, 9 or 11")],
)
def test_numbers_are_written_as_the_language_writes_them(language, gold, lengths):
    with translation.override(language):
        assert (numbers()["welcome_gold"], numbers()["lengths"]) == (gold, lengths)


def test_the_scoring_tables():
    contracts = charts.contract_points()
    assert [row[0] for row in contracts] == list(map(str, range(4, 14)))
    assert contracts[3] == ("7", "+70", "−70")
    assert charts.sealed_bid_points()[:2] == [("El almaz", "+50", "−50"), ("3", "+30", "−30")]


def test_the_prize_tables():
    assert charts.prizes_by_stake()[1] == ("250", "712", "475", "250")
    assert charts.prizes_by_stake()[-1] == ("10.000", "28.500", "19.000", "10.000")
    assert [" ".join(row[1:]) for row in charts.prizes_by_tie()] == [
        "285 100 0 0",
        "192 192 0 0",
        "128 128 128 0",
        "96 96 96 96",
        "285 50 50 0",
        "285 33 33 33",
    ]
    assert [" ".join(row[1:]) for row in charts.gommeli_prizes_by_tie()] == [
        *("190 100 0", "145 145 0", "96 96 96", "190 50 50")
    ]


def test_the_clocks():
    assert [row[1] for row in charts.clocks()] == ["30", "25", "15", "8"]
    assert [row[2].isdigit() for row in charts.clocks()] == [True, False, False, False]


@pytest.mark.parametrize(
    ("hand", "trump", "card"),
    [
        ("9S 9H 9D 9C", "S", "9C"),
        ("9S 9H 9D", "S", "9D"),
        ("9H 9D 9C", "H", "9C"),
        ("9D 9C", "D", "9C"),
    ],
)
def test_timeouts_rank_the_suits_as_the_rules_page_says_in_words(hand, trump, card):
    deal = after_moves(new_deal(Ihaleli(), [hand, "", "", ""]), "bid 13")
    assert str(timeout_move(deal, 0)) == f"trump {trump}"
    assert str(timeout_move(after_moves(deal, "trump S"), 0)) == f"play {card}"
