"""Deals and matches for the engine's tests."""

import random

from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.deal import Deal
from game.engine.games import Ihaleli, every_game
from game.engine.match import MatchState, Terms
from game.engine.moves import parse_move

EVERY_GAME = every_game()


def random_cards(game, rng):
    """The hands and the kitty."""
    return shuffle.dealt(game, tuple(rng.sample(DECK, len(DECK))))


def random_hands(rng):
    return random_cards(Ihaleli(), rng).hands


def new_deal(game, hands=None, kitty=""):
    """Seat 0 is first. `hands` are texts such as "AS KH", and may be short."""
    if hands is None:
        return Deal.begin(game, game.seats - 1, *random_cards(game, random.Random(0)))
    return Deal.begin(game, game.seats - 1, [hand.split() for hand in hands], kitty.split())


def new_match(game, length=1, stake=0):
    return MatchState(Terms(game, length, stake), new_deal(game))


def after_moves(position, *moves):
    """A move is a text for the seat that is to move, or a (seat, text) pair."""
    for move in moves:
        deal = position.deal if isinstance(position, MatchState) else position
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
