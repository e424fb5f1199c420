import math
import random
from collections import Counter

from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.games import Ihaleli

SEATS = range(4)
SECRET = "00" * 31 + "01"
SALTS = ("a" * 32, "", "", "b" * 32)


def test_the_published_example():
    assert shuffle.commitment(SECRET).startswith("ec4916dd")
    assert shuffle.first_dealer(SECRET, SALTS) == 0
    assert (
        " ".join(shuffle.shuffled(Ihaleli(), SECRET, SALTS).hands[0])
        == "4S 4C 3S 6C 7S KH 2C QS JS 5S 2S TH 7C"
    )


def test_every_card_is_dealt_once():
    assert sorted(
        card for hand in shuffle.shuffled(Ihaleli(), SECRET, SALTS).hands for card in hand
    ) == sorted(DECK)


def test_it_matters_which_seat_sent_a_salt():
    assert (
        shuffle.shuffled(Ihaleli(), SECRET, SALTS).hands
        != shuffle.shuffled(Ihaleli(), SECRET, ("", "a" * 32, "", "b" * 32)).hands
    )


DEALS = 6000
# In standard deviations. A fair shuffle strays further for about one seed in five hundred.
LIMIT = 4.5


def excess(counts, cells, freedom):
    """Pearson's chi-squared, in standard deviations from what chance gives."""
    expected = counts.total() / cells
    chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
    return (chi_squared - freedom) / math.sqrt(2 * freedom)


def biases(deal):
    """`deal` gives the hands and the first dealer for a secret and salts."""
    rng = random.Random(0)
    seats, places, dealers, spades = Counter(), Counter(), Counter(), Counter()
    for _ in range(DEALS):
        salts = tuple(rng.choice(["", rng.randbytes(16).hex()]) for _ in SEATS)
        hands, dealer = deal(rng.randbytes(32).hex(), salts)
        seats.update((card, seat) for seat, hand in enumerate(hands) for card in hand)
        places.update(enumerate(card for hand in hands for card in hand))
        dealers[dealer, next(seat for seat in SEATS if "AS" in hands[seat])] += 1
        spades[min(7, sum(card[1] == "S" for card in hands[0]))] += 1
    chances = [math.comb(13, n) * math.comb(39, 13 - n) / math.comb(52, 13) for n in range(7)]
    chances.append(1 - sum(chances))
    lengths = sum((spades[n] - DEALS * p) ** 2 / (DEALS * p) for n, p in enumerate(chances))
    return {
        "a card's seat": excess(seats, 52 * 4, 52 * 3),
        "a card's place in the deck": excess(places, 52 * 52, 52 * 51),
        "the dealer, and who holds an ace": excess(dealers, 4 * 4, 4 * 4 - 1),
        "a suit's length": (lengths - 7) / math.sqrt(2 * 7),
    }


def fair_deal(secret, salts):
    return shuffle.shuffled(Ihaleli(), secret, salts).hands, shuffle.first_dealer(secret, salts)


def test_no_card_or_seat_is_favoured():
    assert {what: z for what, z in biases(fair_deal).items() if abs(z) > LIMIT} == {}


def test_the_statistics_would_notice_an_ace_slipped_to_one_seat_in_a_deal_of_eight():
    def crooked(secret, salts):
        rng = random.Random(secret)
        deck = rng.sample(DECK, len(DECK))
        if rng.random() < 1 / 8:
            ace, place = deck.index("AS"), rng.randrange(13)
            deck[ace], deck[place] = deck[place], deck[ace]
        return [deck[seat * 13 :][:13] for seat in SEATS], rng.choice(SEATS)

    found = biases(crooked)
    assert min(found["a card's seat"], found["the dealer, and who holds an ace"]) > LIMIT
