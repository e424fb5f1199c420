"""What all three levels do."""

import random
from statistics import mean

import pytest

from game import bots
from game.bots import Level
from game.engine.cards import DECK
from game.engine.deal import Deal
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.timeouts import timeout_move
from game.engine.views import deal_view
from tests.support.bots import choice, random_play, view_to_move
from tests.support.deals import EVERY_GAME, after_moves, new_deal, random_hands

STRONG = "AH KH QH JH 9H 4H AS KS 2S AC 3C 2C 5D"
WEAK = "2S 3S 2H 4H 6H 9H 3C 5C 7C 2D 3D 6D 8D"
ESLI = KozMaca(partners=True)


def facing(game, hand, calls=(), trick=""):
    """A deal in which the seat after the trick's cards holds `hand`. The rest is filled up."""
    trick, hand = trick.split(), hand.split()
    rest = [card for card in DECK if card not in trick + hand]
    random.Random(0).shuffle(rest)
    hands = [*([card] for card in trick), hand, [], [], []][:4]
    for cards in hands:
        cards += [rest.pop() for _ in range(13 - len(cards))]
    deal = new_deal(game, [" ".join(cards) for cards in hands])
    return after_moves(deal, *(f"bid {bid}" for bid in calls), *(f"play {card}" for card in trick))


@pytest.mark.parametrize("game", EVERY_GAME, ids=str)
def test_it_plays_on_legally_from_any_position(game, level):
    rng = random.Random(str(game))
    *deals, _ = random_play(game, rng)
    for deal in deals[:8:3] + rng.sample(deals, 3) if level is Level.EXPERT else deals:
        assert choice(deal, level) in deal.legal_moves(deal.to_move[0])


def test_it_plays_both_hands_from_either_seat(level):
    for deal in list(random_play(Ihaleli(partners=True), random.Random(1)))[:20]:
        if deal.open_seat is not None and deal.chooser(due := deal.to_move[0]) == deal.declarer:
            declarers = bots.choose(deal_view(deal, deal.declarer), level, seed=0)
            partners = bots.choose(deal_view(deal, deal.open_seat, handed_over=True), level, seed=0)
            assert declarers == partners in deal.legal_moves(due)


def test_a_game_without_bots_of_its_own_gets_a_plain_one_and_no_advice(level):
    class ForTwo(Gommeli, frozen=True, tag="for-two"):
        seats, hand_size = 2, 24

    deal = new_deal(ForTwo())
    assert bots.appraise(view_to_move(deal), seed=0) == []
    while deal.to_move:
        deal = deal.apply(deal.to_move[0], choice(deal, level))
    assert sum(deal.tricks_won) == 24


@pytest.mark.parametrize("game", [Ihaleli(), KozMaca()], ids=str)
def test_even_the_beginner_scores_well_above_the_clocks_moves(game):
    def points(deal, as_bot):
        while deal.to_move:
            seat = deal.to_move[0]
            move = choice(deal, Level.EASY) if seat or as_bot else timeout_move(deal, seat)
            deal = deal.apply(seat, move)
        return deal.points[0]

    rng = random.Random(2)
    deals = [Deal.begin(game, dealer % 4, random_hands(rng)) for dealer in range(60)]
    assert mean(points(deal, as_bot=True) - points(deal, as_bot=False) for deal in deals) > 3


def test_it_bids_on_a_strong_hand_and_names_its_best_suit(level):
    assert choice(facing(Ihaleli(), STRONG), level).bid in range(5, 10)
    assert str(choice(facing(Ihaleli(), STRONG, calls=[13]), level)) == "trump H"


def test_it_passes_or_bids_nil_on_a_weak_hand(level):
    assert str(choice(facing(Ihaleli(), WEAK), level)) == "pass"
    assert str(choice(facing(KozMaca(), WEAK), level)) == "bid 0"


NO_DIAMONDS = "2S 5S 9S 2H 5H 8H JH KH 3C 6C 9C JC KC"
ACE_AND_THREE = "AD 3D 2S 5S 9S 2H 5H 8H JH 3C 6C 9C JC"


@pytest.mark.parametrize(
    ("trick", "bids", "ruffs"),
    [
        ("5D AD 2D", "3333", False),
        ("AD 5D", "3333", False),
        ("AD 5D 2D", "3333", True),  # a rival's winner
        ("5D KD 2D", "3033", True),  # the partner is on nil
    ],
)
def test_it_does_not_ruff_its_partners_winner(level, trick, bids, ruffs):
    card = choice(facing(ESLI, NO_DIAMONDS, bids, trick), level).card
    assert card.endswith("S") == ruffs


@pytest.mark.parametrize(
    ("trick", "bids", "card"),
    [
        ("5D 9D 2D", "3033", "AD"),  # covers its partner's nil
        ("2D", "3330", "AD"),  # also before the partner has played
        ("9D 5D 2D", "0333", "3D"),  # leaves a rival's nil the trick
    ],
)
def test_it_covers_and_attacks_nils(level, trick, bids, card):
    assert choice(facing(ESLI, ACE_AND_THREE, bids, trick), level).card == card


def test_on_nil_it_sheds_the_highest_card_that_loses(level):
    hand = "AD TD 3D 2S 3S 2H 4H 6H 9H 3C 5C 7C 8C"
    assert choice(facing(KozMaca(), hand, "3330", "5D JD 2D"), level).card == "TD"


@pytest.mark.parametrize(("limit", "card"), [(0, "AD"), (1, "3D")])
def test_under_yan_batar_the_simple_levels_duck_once_their_bid_is_made(limit, card):
    hands = ["AC 5C AD 3D 2H", "2C TC 9D 3H 4H", "3C 8C JD 5H 6H", "4C KC TD 7H 8H"]
    deal = new_deal(KozMaca(overtrick_limit=limit, lowest_bid=1), hands)
    cards = ["AC", "2C", "3C", "4C", "5C", "TC", "8C", "KC", "TD"]
    deal = after_moves(deal, *["bid 1"] * 4, *(f"play {card}" for card in cards))
    assert choice(deal, Level.EASY).card == choice(deal, Level.MEDIUM).card == card


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
@pytest.mark.parametrize(("open_hands", "card"), [("AD 2D 4C 5C", "3D"), ("AC 2C 4D 5D", "3C")])
def test_the_simple_levels_lead_towards_the_open_hands_ace(level, open_hands, card):
    deal = new_deal(Ihaleli(partners=True), ["3D 3C 2H 3H", "", open_hands, ""])
    deal = after_moves(deal, "bid 8", "pass", "pass", "pass", "trump H")
    assert choice(deal, level).card == card


def test_last_to_play_it_wins_cheaply(level):
    hand = "AD TD 3D 2S 3S 2H 4H 6H 9H 3C 5C 7C 8C"
    assert choice(facing(KozMaca(), hand, "3333", "5D 9D 2D"), level).card == "TD"
