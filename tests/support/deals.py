"""Deals and matches for the engine's tests."""

import random

from game.engine.cards import DECK, HAND_SIZE
from game.engine.deal import Deal
from game.engine.games import Ihaleli, KozMaca
from game.engine.match import Match, Terms
from game.engine.moves import parse_move
from game.engine.seats import SEATS

EVERY_GAME = [
    Ihaleli(),
    Ihaleli(break_trumps=False),
    KozMaca(),
    KozMaca(strict=True),
    KozMaca(partners=True),
    KozMaca(strict=True, partners=True),
]


def random_hands(rng):
    deck = rng.sample(DECK, len(DECK))
    return [deck[seat * HAND_SIZE :][:HAND_SIZE] for seat in SEATS]


def new_deal(game, hands=None):
    """Seat 3 deals, so seat 0 is first. `hands` are texts such as "AS KH", and may be short."""
    cards = [hand.split() for hand in hands] if hands else random_hands(random.Random(0))
    return Deal.begin(game, 3, cards)


def new_match(game, length=1, stake=0):
    return Match.begin(Terms(game, length, stake), 3, random_hands(random.Random(0)))


def after_moves(position, *moves):
    """A move is a text for the seat that is to move, or a (seat, text) pair."""
    for move in moves:
        deal = position.deal if isinstance(position, Match) else position
        seat, text = (deal.to_move[0], move) if isinstance(move, str) else move
        position = position.apply(seat, parse_move(text))
    return position


def legal(deal):
    return {str(move) for move in deal.legal_moves(deal.to_move[0])}


def played_out(match):
    while match.deal.to_move:
        seat = match.deal.to_move[0]
        match = match.apply(seat, match.deal.legal_moves(seat)[0])
    return match
