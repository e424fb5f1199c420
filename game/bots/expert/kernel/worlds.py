"""A world is one way in which the hidden hands could lie, with a style for each seat."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.bits import count, lowest
from game.bots.expert.kernel.compiler import compiled, entry_point, layout
from game.bots.expert.kernel.position import (
    EXPERT,
    ORDINARY,
    PLACES,
    SKILLED,
    STYLES,
    BySeat,
    Floats,
    Integers,
    Position,
)


class Unknown:
    """What the seat that chooses cannot see."""

    cards: int
    holders: Annotated[Integers, np.int64, PLACES - 1]  # the places where those lie, come first
    holder_count: int
    room: BySeat  # how many lie at each place
    may_hold: BySeat
    shares: Annotated[Floats, np.float64, STYLES]  # of the styles, before a seat has moved
    kitty_size: int  # if another seat has taken it, and buried as many


class World:
    hands: BySeat  # only their unknown cards
    kitty: int  # which of another declarer's cards, held, played or buried, came from it
    styles: BySeat
    # That a seat has its style, and with its hand moves as it did. Zero until it is worked out.
    chances: Annotated[Floats, np.float64, PLACES]


UNKNOWN = layout(Unknown)
WORLD = layout(World)
Worlds = NDArray[Any]


@entry_point
def deal_worlds(
    position: Position, unknown: Unknown, worlds: Worlds, rng: np.random.Generator
) -> None:
    """Deals the unknown cards to the places that may hold them."""
    one_place, two_places = _by_places(unknown)
    for world in worlds:
        for place in range(PLACES):
            world.hands[place] = unknown.may_hold[place] & one_place
            style = _any_style(unknown, rng.random())
            world.styles[place] = style if unknown.room[place] else EXPERT

        undealt = unknown.cards & ~one_place
        while undealt:
            card = any_card(undealt & two_places if undealt & two_places else undealt, rng.random())
            world.hands[_taker(unknown, world, lowest(card), undealt, rng.random())] |= card
            undealt &= ~card

        kept = world.hands[position.declarer] | position.played[position.declarer]
        for _ in range(unknown.kitty_size):
            world.kitty |= any_card(kept & ~world.kitty, rng.random())


@compiled
def _any_style(unknown: Unknown, luck: float) -> int:
    if luck < unknown.shares[EXPERT]:
        return EXPERT
    return ORDINARY if luck < 1 - unknown.shares[SKILLED] else SKILLED


@compiled
def any_card(cards: int, luck: float) -> int:
    """As a set of one."""
    for _ in range(int(luck * count(cards))):
        cards &= cards - 1
    return cards & -cards


@compiled
def _by_places(unknown: Unknown) -> tuple[int, int]:
    """The cards that just one, and just two, of the places may hold."""
    once = twice = thrice = 0
    for place in range(PLACES):
        thrice |= twice & unknown.may_hold[place]
        twice |= once & unknown.may_hold[place]
        once |= unknown.may_hold[place]
    return once & ~twice, twice & ~thrice


@compiled
def _taker(unknown: Unknown, world: World, card: int, undealt: int, luck: float) -> int:
    gaps = 0
    for place in range(PLACES):
        room = _room_for(unknown, world, place, card)
        if room and room == count(undealt & unknown.may_hold[place]):
            return place  # Nothing else could fill this hand.
        gaps += room
    place, gap = 0, int(luck * gaps)
    while (gap := gap - _room_for(unknown, world, place, card)) >= 0:
        place += 1
    return place


@compiled
def _room_for(unknown: Unknown, world: World, place: int, card: int) -> int:
    room: int = unknown.room[place] - count(world.hands[place])
    return room if unknown.may_hold[place] >> card & 1 else 0
