"""What each caption claims. When a rule changes and one of these fails, rewrite the caption too."""

import pytest

from game.engine.cards import DECK, HAND_SIZE
from game.pages.examples import ihaleli, kozmaca
from game.pages.figures import Figure, HandFigure, ScoreFigure

EXAMPLES = {
    f"{module.__name__.rpartition('.')[2]}.{name}": figure
    for module in (ihaleli, kozmaca)
    for name, figure in vars(module).items()
    if isinstance(figure, Figure)
}

UNBEATABLE = {
    "ihaleli.opening_hand": "AS AH KH QH",
    "ihaleli.sure_tricks": "AH AC KC QC",
    "kozmaca.opening_hand": "AS KS AH AD",
    "kozmaca.nil_hand": "",
    "kozmaca.long_spades": "AS KS AH",
}
WINNERS = {
    "ihaleli.highest_wins": (2, "KC"),
    "ihaleli.trump_wins": (2, "2H"),
    "ihaleli.telling_cards": (3, "AD"),
    "ihaleli.draw_trumps": (0, "AH"),
    "ihaleli.weak_suit": (2, "KC"),
    "ihaleli.singleton_ruff": (0, "3H"),
    "kozmaca.spade_wins": (0, "3S"),
    "kozmaca.spades_led": (0, "AS"),
}
LEGAL = {
    "ihaleli.shop_window": "AH KH",
    "ihaleli.must_raise": "AC QC",
    "ihaleli.must_trump": "9H 4H",
    "ihaleli.must_overtrump": "QH",
    "ihaleli.already_ruffed": "AD 4D",
    "ihaleli.unbroken_trumps": "AS 7S 4S 9C 6C 2C KD 3D",
    "kozmaca.follow_freely": "KD 7D 2D",
    "kozmaca.follow_strictly": "KD",
    "kozmaca.ruff_or_discard": "JS 5S KH 3H 8D",
}
OWED = {
    "ihaleli.auction": (7, None, None, None),
    "ihaleli.all_pass": (4, None, None, None),
    "kozmaca.bids": (4, 3, 0, 5),
    "kozmaca.bids_in_pairs": (4, 3, 0, 5),
}
POINTS = {
    "ihaleli.contract_made": "+80 +20 +30 −50",
    "ihaleli.contract_missed": "−70 +20 +40 +10",
    "kozmaca.scores": "+40 +30 +50 −50",
    "kozmaca.scores_in_pairs": "+40 +30 +50 −50 +90 −20",
    "kozmaca.surrender": "−40 +30 −50 −50",
}


def marked(figure):
    return " ".join(face.card for face in figure.faces() if face.marked)


def test_every_example_has_its_outcome_stated_here():
    assert sorted(EXAMPLES) == sorted([*UNBEATABLE, *WINNERS, *LEGAL, *OWED, *POINTS])


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_could_happen(name):
    figure = EXAMPLES[name]
    cards = f"{getattr(figure, 'hand', '')} {getattr(figure, 'trick', '')}".split()
    assert len(set(cards) & set(DECK)) == len(cards)
    if isinstance(figure, HandFigure):
        assert len(cards) == HAND_SIZE
    if isinstance(figure, ScoreFigure):
        assert (sum(figure.tricks) == HAND_SIZE) == (figure.surrendered_by is None)


@pytest.mark.parametrize(("name", "cards"), (UNBEATABLE | LEGAL).items())
def test_the_marked_cards_of_a_hand(name, cards):
    assert marked(EXAMPLES[name]) == cards


@pytest.mark.parametrize(("name", "winner"), WINNERS.items())
def test_who_takes_the_trick(name, winner):
    figure = EXAMPLES[name]
    assert figure.winner == winner
    assert [face.card for _, face in figure.played() if face.marked] == [winner[1]]


@pytest.mark.parametrize(("name", "bids"), OWED.items())
def test_what_the_bidding_settles(name, bids):
    assert EXAMPLES[name].deal.bids == bids


@pytest.mark.parametrize(("name", "points"), POINTS.items())
def test_the_score_sheet(name, points):
    figure = EXAMPLES[name]
    assert [*(row.points for row in figure.rows()), *figure.pair_totals()] == points.split()
