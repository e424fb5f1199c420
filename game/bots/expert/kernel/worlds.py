"""Imagining the hidden hands. A world is one way in which they could lie."""

import math

from game.bots.expert.kernel.bits import RANKS, count, lowest
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.network import Network, distinct_moves, index_of, rate, stakes
from game.bots.expert.kernel.position import SEATS, Floats, Integers, Position
from game.bots.expert.kernel.rules import make_move


@entry_point
def deal_worlds(position: Position, luck: Floats, worlds: Integers, weights: Floats) -> None:
    """Deals the cards that the seat to move cannot see, to seats that may hold them.

    `luck` has a number from [0, 1) for each such card of each world. Dealing around the voids
    favours some worlds, and the weights make up for that.
    """
    seat = position.to_move
    hidden = position.unplayed & ~position.hands[seat]
    one_place, two_places, three_places = _by_places(position, hidden)
    for world in range(len(worlds)):
        hands = worlds[world]
        for other in range(SEATS):
            hands[other] = position.may_hold[other] & one_place
        hands[seat] = position.hands[seat]

        weights[world] = 1.0
        undealt = two_places | three_places
        while undealt:
            card = lowest(undealt & two_places if undealt & two_places else undealt)
            draw = luck[world, count(undealt) - 1]
            weights[world] *= _deal_card(position, hands, card, undealt, draw)
            undealt &= ~(1 << card)


@compiled
def _by_places(position: Position, hidden: int) -> tuple[int, int, int]:
    """The hidden cards that one, two and three of the other seats may hold."""
    first = position.may_hold[(position.to_move + 1) % SEATS] & hidden
    second = position.may_hold[(position.to_move + 2) % SEATS] & hidden
    third = position.may_hold[(position.to_move + 3) % SEATS] & hidden
    several, every = first & second | first & third | second & third, first & second & third
    return hidden & ~several, several & ~every, every


@compiled
def _deal_card(position: Position, hands: Integers, card: int, undealt: int, draw: float) -> int:
    """Puts the card in one of the free places that it may take, and returns their number."""
    places = 0
    for seat in range(SEATS):
        room = _room_for(position, hands, seat, card)
        if room and room == count(undealt & position.may_hold[seat]):
            hands[seat] |= 1 << card  # Nothing else could fill this hand.
            return room
        places += room
    place = int(draw * places)
    for seat in range(SEATS):
        place -= _room_for(position, hands, seat, card)
        if place < 0:
            hands[seat] |= 1 << card
            break
    return places


@compiled
def _room_for(position: Position, hands: Integers, seat: int, card: int) -> int:
    allowed: int = position.may_hold[seat] >> card & 1
    return allowed * (RANKS - count(position.played[seat] | hands[seat]))


@entry_point
def weigh_worlds(
    start: Position,
    moves: Integers,
    position: Position,
    worlds: Integers,
    network: Network,
    trial: Position,
    choice: Choice,
    weights: Floats,
    SLACK: float,
    WHIM: float,
) -> None:
    """Scales each weight by how likely the other seats were to move as they did in that world."""
    for world in range(len(worlds)):
        copy_record(start, trial)
        for seat in range(SEATS):
            trial.hands[seat] = worlds[world, seat] | position.played[seat]
        for move in moves:
            if trial.to_move != position.to_move:
                weights[world] *= _chance_of(move, trial, network, choice, SLACK, WHIM)
            make_move(trial, move)


@compiled
def _chance_of(
    move: int, position: Position, network: Network, choice: Choice, SLACK: float, WHIM: float
) -> float:
    """Players seldom make a move that loses much, but nothing legal is out of the question."""
    moves = distinct_moves(position)
    if count(moves) == 1:
        return 1.0
    best = rate(position, moves, network, choice)
    slack = SLACK * stakes(position)
    total = 0.0
    for index in range(choice.length):
        total += math.exp((choice.ratings[index] - choice.ratings[best]) / slack)
    appeal = math.exp((choice.ratings[index_of(moves, move)] - choice.ratings[best]) / slack)
    return (1 - WHIM) * appeal / total + WHIM / choice.length
