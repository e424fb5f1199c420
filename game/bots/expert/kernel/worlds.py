"""A world is one way in which the hidden hands could lie, with a style for each seat."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.bits import RANKS, count, lowest
from game.bots.expert.kernel.compiler import compiled, entry_point, layout
from game.bots.expert.kernel.position import EXPERT, ORDINARY, SEATS, BySeat, Floats, Position

EXPERT_SHARE = 0.15  # of the other seats, before they have made a move


class World:
    hands: BySeat
    styles: BySeat
    # That a seat has its style, and with its hand moves as it did. Zero until it is worked out.
    chances: Annotated[Floats, np.float64, SEATS]


WORLD = layout(World)
Worlds = NDArray[Any]


@entry_point
def deal_worlds(position: Position, worlds: Worlds, rng: np.random.Generator) -> None:
    """Deals the cards that the seat to move cannot see, to seats that may hold them."""
    seat = position.to_move
    hidden = position.unplayed & ~position.hands[seat]
    one_place, two_places = _by_places(position, hidden)
    for world in worlds:
        for other in range(SEATS):
            world.hands[other] = position.may_hold[other] & one_place
            world.styles[other] = EXPERT if rng.random() < EXPERT_SHARE else ORDINARY
        world.hands[seat], world.styles[seat] = position.hands[seat], EXPERT

        undealt = hidden & ~one_place
        while undealt:
            card = lowest(undealt & two_places if undealt & two_places else undealt)
            world.hands[_taker(position, world, card, undealt, rng.random())] |= 1 << card
            undealt &= ~(1 << card)


@compiled
def _by_places(position: Position, hidden: int) -> tuple[int, int]:
    """The hidden cards that just one, and just two, of the other seats may hold."""
    first = position.may_hold[(position.to_move + 1) % SEATS] & hidden
    second = position.may_hold[(position.to_move + 2) % SEATS] & hidden
    third = position.may_hold[(position.to_move + 3) % SEATS] & hidden
    several = first & second | first & third | second & third
    return hidden & ~several, several & ~(first & second & third)


@compiled
def _taker(position: Position, world: World, card: int, undealt: int, luck: float) -> int:
    places = 0
    for seat in range(SEATS):
        room = _room_for(position, world, seat, card)
        if room and room == count(undealt & position.may_hold[seat]):
            return seat  # Nothing else could fill this hand.
        places += room
    seat, place = 0, int(luck * places)
    while (place := place - _room_for(position, world, seat, card)) >= 0:
        seat += 1
    return seat


@compiled
def _room_for(position: Position, world: World, seat: int, card: int) -> int:
    allowed: int = position.may_hold[seat] >> card & 1
    return allowed * (RANKS - count(position.played[seat] | world.hands[seat]))
