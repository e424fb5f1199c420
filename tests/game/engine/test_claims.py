"""Kalanlar benim: when it is offered, and that it is never wrong."""

import random
from itertools import combinations, islice

import pytest
from msgspec.structs import replace

from game.engine.cards import DECK, Suit, sort_hand, suit_of
from game.engine.claims import winning_order
from game.engine.deal import Phase
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.moves import Play
from game.engine.play import SeatCard
from game.engine.views import deal_view
from tests.support.bots import random_play
from tests.support.deals import new_deal

GAMES = [
    Ihaleli(),
    Ihaleli(break_trumps=False),
    Ihaleli(partners=True),
    Ihaleli(partners=True, open_hand=False),
    Gommeli(),
    Gommeli(blind=True, break_trumps=False),
    KozMaca(),
    KozMaca(strict=True, partners=True, overtrick_limit=2),
]


def claimer_of(deal):
    return deal.chooser(deal.to_move[0])


def offer(deal):
    return winning_order(deal_view(deal, claimer_of(deal)))


def claims_in_random_play(game, cards_left):
    rng = random.Random(str(game))
    for _ in range(2000):
        for deal in random_play(game, rng):
            on_lead = deal.phase is Phase.PLAY and not deal.trick
            if on_lead and len(deal.hands[0]) in cards_left and offer(deal):
                yield deal
                break


def every_lie(deal):
    """Of the cards that the claimer cannot see, except where a seat has shown that it has none."""
    view, size = deal_view(deal, claimer_of(deal)), deal.game.seats
    hidden = [s for s in deal.game.every_seat if s != view.seat and s not in view.seen_hands]
    unseen = {card for seat in hidden for card in deal.hands[seat]} | set(deal.buried)
    led = [suit_of(deal.plays[index - index % size].card) for index in range(len(deal.plays))]
    void = {(s, suit) for (s, card), suit in zip(deal.plays, led, strict=True) if card[1] != suit}

    def lies(seats, cards):
        if not seats:
            yield {}
            return
        possible = sorted(card for card in cards if (seats[0], suit_of(card)) not in void)
        for hand in combinations(possible, len(deal.hands[seats[0]])):
            for rest in lies(seats[1:], cards - set(hand)):
                yield {seats[0]: hand, **rest}

    for lie in lies(hidden, unseen - set(view.buried)):
        yield replace(deal, hands=tuple(lie.get(s, hand) for s, hand in enumerate(deal.hands)))


def assert_takes_the_rest(deal, order, replies):
    """`replies` picks which of another seat's legal cards are tried."""
    own, start = {seat for seat, _ in order}, len(deal.winners)
    positions = [deal]
    while positions:
        deal = positions.pop()
        assert own.issuperset(deal.winners[start:])
        for seat in deal.to_move:
            planned = [Play(c) for s, c in order if s == seat and c in deal.hands[seat]]
            moves = planned[:1] or replies(deal.legal_moves(seat))
            positions += [deal.apply(seat, move) for move in moves]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_claim_holds_in_every_lie_of_the_cards_against_every_defence(game):
    for cards_left, claims in ((2, 6), (3, 2)):
        found = (
            (deal, list(islice(every_lie(deal), 101)))
            for deal in claims_in_random_play(game, [cards_left])
        )
        small = list(islice(((deal, lies) for deal, lies in found if len(lies) <= 100), claims))
        assert len(small) == claims
        for deal, lies in small:
            assert [tuple(map(sort_hand, lie.hands)) for lie in lies].count(deal.hands) == 1
            for lie in lies:
                assert offer(lie) == offer(deal)
                assert_takes_the_rest(lie, offer(deal), replies=list)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_longer_claims_hold_against_random_defences(game):
    rng, claims = random.Random(0), claims_in_random_play(game, range(3, 17))
    deals = [next(claims) for _ in range(6)]
    for deal in deals * 20:
        assert_takes_the_rest(deal, offer(deal), replies=lambda legal: [rng.choice(legal)])


def ending(game, hands, bid=7, won=0):
    """Seat 0 leads, with spades as trump. Every card that is in no hand has been played."""
    deal = new_deal(game, hands)
    held = {card for hand in deal.hands for card in hand}
    gone = [card for card in DECK if card not in held]
    plays = tuple(SeatCard(0, card) for card in gone)
    tricks = len(plays) // game.seats
    declarer = None if game.fixed_trump else 0
    return replace(
        deal,
        phase=Phase.PLAY,
        trump=Suit.SPADES,
        declarer=declarer,
        bids=(bid,) + (3 if declarer is None else None,) * (game.seats - 1),
        plays=plays,
        winners=(1,) * (tricks - won - 1) + (0,) * (won + 1),
        trumps_broken=True,
    )


@pytest.mark.parametrize(
    ("hands", "order"),
    [
        (["AS KS AH", "2S 3S 2H", "3H 4H 5H", "2D 3D 4D"], "AS KS AH"),
        (["AS AH KH", "2S 2H 3H", "3S 4H 5H", "2D 3D 4D"], None),  # Both trumps may be in one hand.
        (["AH KH 2H", "QH 2C 3C", "3H 4C 5C", "2D 3D 4D"], "AH KH 2H"),
        (["AH KH 2H", "QH 2C 3C", "3H 4H 5C", "2D 3D 4D"], None),
        (["AS QS 2D", "KS 2C 3C", "3H 4H 5C", "2H 6C 7C"], "AS QS 2D"),
        (["KS QS JS", "AS 2C 3C", "3H 4H 5C", "2H 6C 7C"], None),
    ],
)
def test_what_a_player_would_see_at_a_glance_is_offered(hands, order):
    found = offer(ending(Ihaleli(), hands))
    assert (found and " ".join(card for _, card in found)) == order


def test_whoever_plays_an_open_hand_claims_for_both():
    hands = ["2H 2C 3S", "KH KC 4C", "AH AC 2D", "QH QC 3D"]
    assert {seat for seat, _ in offer(ending(Ihaleli(partners=True), hands))} == {0, 2}
    assert offer(ending(Ihaleli(partners=True, open_hand=False), hands)) is None


@pytest.mark.parametrize(
    ("game", "bid", "offered"),
    [
        (KozMaca(), 3, True),
        (KozMaca(overtrick_limit=2), 4, True),
        (KozMaca(overtrick_limit=2), 3, False),
    ],
)
def test_it_is_not_offered_where_the_tricks_would_cost_points(game, bid, offered):
    deal = ending(game, ["AS KS QS", "2C 3C 4C", "2H 3H 4H", "2D 3D 4D"], bid=bid, won=1)
    assert bool(offer(deal)) == offered


def test_it_is_not_offered_to_a_nil_that_still_stands():
    suits = [" ".join(card for card in DECK if card[1] == suit) for suit in "SHDC"]
    for bid, offered in ((13, True), (0, False)):
        deal = replace(new_deal(KozMaca(), suits), phase=Phase.PLAY, bids=(bid, 3, 3, 3))
        assert bool(offer(deal)) == offered
