from game.engine import shuffle
from game.engine.cards import DECK

SECRET = "00" * 31 + "01"
SALTS = ("a" * 32, "", "", "b" * 32)


def test_the_published_example():
    assert shuffle.commitment(SECRET).startswith("ec4916dd")
    assert shuffle.first_dealer(SECRET, SALTS) == 0
    assert " ".join(shuffle.hands(SECRET, SALTS)[0]) == "4S 4C 3S 6C 7S KH 2C QS JS 5S 2S TH 7C"


def test_every_card_is_dealt_once():
    assert sorted(card for hand in shuffle.hands(SECRET, SALTS) for card in hand) == sorted(DECK)


def test_it_matters_which_seat_sent_a_salt():
    assert shuffle.hands(SECRET, SALTS) != shuffle.hands(SECRET, ("", "a" * 32, "", "b" * 32))
