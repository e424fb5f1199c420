"""Finding the worlds in which the others' moves make sense, by the Metropolis method.

Of worlds dealt at random, hardly one in a hundred does. So a world is changed a little at a time,
and a change is kept if it makes those moves likelier, or else by a chance in proportion. In the
long run each world then comes up as often as it is likely.
"""

import numpy as np

from game.bots.expert.kernel.bits import lowest
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.inference import Trail, chance_of_moves
from game.bots.expert.kernel.network import Networks
from game.bots.expert.kernel.position import FACE_DOWN, PLACES, STYLES, Integers, Position
from game.bots.expert.kernel.worlds import Unknown, World, Worlds, any_card

# Of the changes. The rest swap two cards, which alone cannot reach every world that fits.
NEW_STYLES, RINGS_OF_THREE, NEW_KITTIES = 0.1, 0.15, 0.08


@entry_point
def wander(
    position: Position,
    unknown: Unknown,
    trail: Trail,
    moves: Integers,
    networks: Networks,
    choice: Choice,
    walkers: Worlds,
    steps: int,
    visited: Worlds,
    rng: np.random.Generator,
) -> None:
    """Each walker in turn takes so many steps, and the world that it reaches is noted."""
    for index in range(len(visited)):
        world, changed = walkers[index % len(walkers)], visited[index]
        for _ in range(steps):
            copy_record(world, changed)
            seats = _change(changed, position, unknown, rng)
            if not seats:
                continue
            least = rng.random()
            for seat in range(PLACES):
                least *= world.chances[seat] if seats >> seat & 1 else 1.0
            while seats and least <= 1:
                seat, seats = lowest(seats), seats & seats - 1
                share = unknown.shares[changed.styles[seat]]
                changed.chances[seat] = share * chance_of_moves(
                    seat, changed, position, trail, moves, networks, choice, least / share
                )
                least /= changed.chances[seat]
            if least <= 1:
                copy_record(changed, world)
        copy_record(world, changed)


@compiled
def _change(world: World, position: Position, unknown: Unknown, rng: np.random.Generator) -> int:
    """Gives a bit for each seat that has changed, or none if the new world cannot be."""
    kind, holders = rng.random(), unknown.holder_count
    if holders < 2:
        return 0
    turn = int(rng.random() * holders * (holders - 1))
    first, way = turn % holders, 1 + turn // holders
    one = unknown.holders[first]
    if kind < NEW_STYLES:
        way = 1 if kind < NEW_STYLES / 2 else 2
        world.styles[one] = (world.styles[one] + way) % STYLES
        return 1 << one if one < position.seats else 0
    if world.kitty and kind > 1 - NEW_KITTIES:
        return _change_kitty(world, position, rng)

    two = unknown.holders[(first + way) % holders]
    is_ring = holders > 2 and kind < NEW_STYLES + RINGS_OF_THREE
    three = unknown.holders[(first + 2 * way) % holders] if is_ring else one
    from_one = any_card(world.hands[one], rng.random()) & unknown.may_hold[two]
    from_two = any_card(world.hands[two], rng.random()) & unknown.may_hold[three]
    to_one = any_card(world.hands[three], rng.random()) if is_ring else from_two
    if not (from_one and from_two and to_one & unknown.may_hold[one]):
        return 0
    kitty = world.kitty
    _replace(world, one, from_one, to_one, kitty)
    _replace(world, two, from_two, from_one, kitty)
    if is_ring:
        _replace(world, three, to_one, from_two, kitty)

    places: int = 1 << one | 1 << two | 1 << three
    if kitty and places >> FACE_DOWN:
        places |= 1 << position.declarer
    return places & (1 << position.seats) - 1


@compiled
def _replace(world: World, place: int, old: int, new: int, kitty: int) -> None:
    """If the old card came from the kitty, so does the new one."""
    world.hands[place] ^= old | new
    if kitty & old:
        world.kitty ^= old | new


@compiled
def _change_kitty(world: World, position: Position, rng: np.random.Generator) -> int:
    cards = world.hands[position.declarer] | position.played[position.declarer]
    if not position.blind:
        cards |= world.hands[FACE_DOWN]
    old, new = any_card(world.kitty, rng.random()), any_card(cards & ~world.kitty, rng.random())
    world.kitty ^= old | new
    return 1 << position.declarer
