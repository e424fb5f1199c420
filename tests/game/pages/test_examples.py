"""What each caption claims. When a rule changes and one of these fails, rewrite the caption too."""

import pytest

from game.engine.cards import DECK
from game.engine.games import Gommeli, Ihaleli
from game.pages.examples import gommeli, ihaleli, ihaleli_partners, kozmaca
from game.pages.figures import Figure, HandFigure, ScoreFigure

EXAMPLES = {
    f"{module.__name__.rpartition('.')[2]}.{name}": figure
    for module in (ihaleli, ihaleli_partners, gommeli, kozmaca)
    for name, figure in vars(module).items()
    if isinstance(figure, Figure)
}

UNBEATABLE = {
    "ihaleli.sure_tricks": "AH AC KC QC",
    "ihaleli_partners.opening_hand": "AS KS AH KH",
    "gommeli.opening_hand": "AS KS QS AH KH AD",
    "kozmaca.long_spades": "AS KS AH",
}
WINNERS = {
    "ihaleli.highest_wins": (2, "KC"),
    "ihaleli.trump_wins": (2, "2H"),
    "ihaleli.telling_cards": (3, "AD"),
    "ihaleli.draw_trumps": (0, "AH"),
    "ihaleli.weak_suit": (2, "KC"),
    "ihaleli.singleton_ruff": (0, "3H"),
    "ihaleli_partners.low_to_partner": (2, "KC"),
    "kozmaca.ducking": (1, "KD"),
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
    "ihaleli_partners.open_hand_due": "AC KC",
    "ihaleli_partners.open_hand_ruffs": "6H 2H",
    "ihaleli_partners.over_partner": "AD",
    "gommeli.must_raise": "AD",
    "kozmaca.follow_freely": "KD 7D 2D",
    "kozmaca.follow_strictly": "KD",
    "kozmaca.ruff_or_discard": "JS 5S KH 3H 8D",
}
# The buried cards, and how many there were to choose from.
BURIED = {"gommeli.burying": ("JC 8C 6C 3C", 20), "gommeli.burying_blind": ("JC 8C 3C 2D", 16)}
CLAIMS = {"ihaleli.sure_ending": True, "ihaleli.unsure_ending": False}
OWED = {
    "ihaleli.auction": (7, None, None, None),
    "ihaleli.all_pass": (4, None, None, None),
    "ihaleli_partners.auction": (10, None, None, None),
    "ihaleli_partners.partner_outbids": (None, None, 9, None),
    "gommeli.auction": (10, None, None),
    "kozmaca.small_open_bids": (5, 1, 5, 2),
    "kozmaca.bids": (4, 3, 0, 5),
    "kozmaca.bids_in_pairs": (4, 3, 0, 5),
}
POINTS = {
    "ihaleli.contract_made": "+80 +20 +30 −50",
    "ihaleli.contract_missed": "−70 +20 +40 +10",
    "ihaleli_partners.contract_made": "+100 +30 +100 +30 +100 +30",
    "ihaleli_partners.contract_missed": "−100 +40 −100 +40 −100 +40",
    "ihaleli_partners.no_trick": "+130 −100 +130 −100 +130 −100",
    "gommeli.contract_made": "+110 +30 +20",
    "gommeli.no_trick": "−100 +70 −100",
    "kozmaca.one_too_many": "−40 +30 +50 −50",
    "kozmaca.scores": "+40 +30 +50 −50",
    "kozmaca.scores_in_pairs": "+40 +30 +50 −50 +90 −20",
    "kozmaca.surrender": "−40 +30 −50 −50",
}


def marked(figure):
    return " ".join(face.card for face in figure.faces() if face.marked)


def test_every_example_has_its_outcome_stated_here():
    assert sorted(EXAMPLES) == sorted(
        UNBEATABLE | WINNERS | LEGAL | BURIED | CLAIMS | OWED | POINTS
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_could_happen(name):
    figure = EXAMPLES[name]
    hand_size = (Gommeli if name.startswith("gommeli") else Ihaleli).hand_size
    places = ("hand", "trick", "open_hand", "kitty", "outstanding")
    cards = " ".join(getattr(figure, place, "") for place in places).split()
    assert len(set(cards) & set(DECK)) == len(cards)
    if isinstance(figure, HandFigure):
        assert len(cards) == hand_size
    if isinstance(figure, ScoreFigure):
        assert (sum(figure.tricks) == hand_size) == (figure.surrendered_by is None)


@pytest.mark.parametrize(("name", "cards"), (UNBEATABLE | LEGAL).items())
def test_the_marked_cards_of_a_hand(name, cards):
    assert marked(EXAMPLES[name]) == cards


@pytest.mark.parametrize(("name", "winner"), WINNERS.items())
def test_who_takes_the_trick(name, winner):
    figure = EXAMPLES[name]
    assert figure.winner == winner
    assert [face.card for _, face in figure.played() if face.marked] == [winner[1]]


@pytest.mark.parametrize(("name", "outcome"), BURIED.items())
def test_what_is_buried(name, outcome):
    assert (marked(EXAMPLES[name]), len(EXAMPLES[name].faces())) == outcome


@pytest.mark.parametrize(("name", "offered"), CLAIMS.items())
def test_whether_the_rest_can_be_claimed(name, offered):
    assert EXAMPLES[name].can_claim is offered


def test_the_open_hand_follows_the_readers_lead():
    assert [str(player) for player, _ in ihaleli_partners.open_hand_due.played()] == [
        "Sen",
        "Bot Helva",
    ]


@pytest.mark.parametrize(("name", "bids"), OWED.items())
def test_what_the_bidding_settles(name, bids):
    assert EXAMPLES[name].deal.bids == bids


@pytest.mark.parametrize(("name", "points"), POINTS.items())
def test_the_score_sheet(name, points):
    figure = EXAMPLES[name]
    assert [*(row.points for row in figure.rows()), *figure.pair_totals()] == points.split()
