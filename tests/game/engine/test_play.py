import pytest

from game.engine.cards import sort_hand
from game.engine.games import Ihaleli, KozMaca
from game.engine.refusals import IllegalMoveError
from game.engine.timeouts import timeout_move
from tests.support.deals import after_moves, legal, new_deal


def facing(trick, hand, game=None):
    """`hand` is to play after `trick`. Trumps are hearts, or in Koz maça spades."""
    game = game or Ihaleli(break_trumps=False)
    opening = ["bid 13", "trump H"] if isinstance(game, Ihaleli) else ["bid 3"] * 4
    hands = [*trick.split(), hand, "", "", ""][:4]
    return after_moves(new_deal(game, hands), *opening, *(f"play {c}" for c in trick.split()))


@pytest.mark.parametrize(
    ("trick", "hand", "forbidden"),
    [
        # The rule book's three examples.
        ("TS", "3S KS", {"3S": "must_raise"}),
        ("AD", "3H AS 2C", {"AS": "must_trump", "2C": "must_trump"}),
        ("AD 8H", "3H JH", {"3H": "must_overtrump"}),
        # Any card that takes the trick will do, and one that cannot raise just follows.
        ("TS", "JS AS 2S AH", {"2S": "must_raise", "AH": "must_follow"}),
        ("AS", "3S KS", {}),
        # After a ruff you follow but need not raise; a trump that cannot win must still be played.
        ("TS 2H", "3S KS AH", {"AH": "must_follow"}),
        ("AD 8H", "3H 4H AC", {"AC": "must_trump"}),
        ("AD 8H", "3H JH AC", {"3H": "must_overtrump", "AC": "must_trump"}),
        ("9H", "3H JH", {"3H": "must_raise"}),
        ("AD", "2C AS", {}),
    ],
)
def test_strict_play(trick, hand, forbidden):
    deal = facing(trick, hand)
    assert deal.forbidden_cards(deal.to_move[0]) == forbidden
    assert legal(deal) == {f"play {card}" for card in hand.split() if card not in forbidden}
    for card, reason in forbidden.items():
        with pytest.raises(IllegalMoveError, match=reason):
            after_moves(deal, f"play {card}")


@pytest.mark.parametrize(
    ("trick", "hand", "loose", "strict"),
    [
        ("", "AS 2D", "AS 2D", "2D"),
        ("TD", "3D KD AS", "3D KD", "KD"),
        ("TD", "2C 3S", "2C 3S", "3S"),
    ],
)
def test_koz_maca_only_follows_suit_unless_strict(trick, hand, loose, strict):
    for game, cards in ((KozMaca(), loose), (KozMaca(strict=True), strict)):
        assert legal(facing(trick, hand, game)) == {f"play {card}" for card in cards.split()}


def test_trumps_are_not_led_until_one_is_played():
    hands = ["AS AH 2D", "2S 3D 4D", "3S 5D 6D", "4S 2H 3H"]
    deal = after_moves(new_deal(Ihaleli(), hands), "bid 13", "trump H")
    assert deal.forbidden_cards(0) == {"AH": "trumps_not_broken"}
    deal = after_moves(deal, "play AS", "play 2S", "play 3S", "play 4S")
    assert legal(deal) == {"play 2D"}


def test_a_lead_from_nothing_but_trumps_breaks_them():
    hands = ["2H 3H", "AH KH 2S", "2D 3D", "2C 3C"]
    deal = after_moves(new_deal(Ihaleli(), hands), "bid 13", "trump H")
    deal = after_moves(deal, "play 2H", "play AH", "play 2D", "play 2C")
    assert legal(deal) == {"play KH", "play 2S"}


@pytest.mark.parametrize(
    ("cards", "winner"), [("5D KD AC 6D", 1), ("AD 2H KD 3H", 3), ("2C AD AS KS", 0)]
)
def test_a_trick_goes_to_its_highest_trump_or_the_suit_led(cards, winner):
    *trick, last = cards.split()
    deal = after_moves(facing(" ".join(trick), last), f"play {last}")
    assert deal.to_move == deal.winners == (winner,)


def test_a_card_must_be_in_the_hand():
    with pytest.raises(IllegalMoveError, match="not_in_hand"):
        after_moves(facing("TS", "3S KS"), "play AS")


def test_a_hand_is_sorted_by_suit_and_rank():
    assert " ".join(sort_hand(["2D", "TS", "3C", "AS", "KH", "JD"])) == "AS TS KH 3C JD 2D"


@pytest.mark.parametrize(
    ("deal", "move"),
    [
        (new_deal(Ihaleli()), "pass"),
        (new_deal(KozMaca()), "bid 3"),
        (after_moves(new_deal(Ihaleli(), ["AS 2C 3C", "", "", ""]), "bid 13"), "trump C"),
        (after_moves(new_deal(Ihaleli(), ["2S 5S 2D 6D", "", "", ""]), "bid 13"), "trump D"),
        (after_moves(new_deal(Ihaleli(), ["5C 5D 5H", "", "", ""]), "bid 13"), "trump H"),
        (facing("", "2H AS"), "play AS"),
        (facing("", "4C 3S 3D"), "play 3D"),
        (facing("TS", "3S QS KS"), "play QS"),
    ],
)
def test_the_move_on_a_timeout(deal, move):
    assert str(timeout_move(deal, deal.to_move[0])) == move
