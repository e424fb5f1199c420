"""Finding the worlds in which the others' moves make sense, by the Metropolis method.

Of worlds dealt at random, hardly one in a hundred does. So a world is changed a little at a time,
and a change is kept if it makes those moves likelier, or else by a chance in proportion. In the
long run each world then comes up as often as it is likely.
"""

import numpy as np

from game.bots.expert.kernel.bits import count, lowest
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.inference import Trail, chance_of_moves
from game.bots.expert.kernel.network import Networks
from game.bots.expert.kernel.position import EXPERT, ORDINARY, SEATS, Integers, Position
from game.bots.expert.kernel.worlds import EXPERT_SHARE, World, Worlds

OTHERS = SEATS - 1
# Of the changes. The rest swap two cards, which alone cannot reach every world that fits.
NEW_STYLES, RINGS_OF_THREE = 0.06, 0.15


@entry_point
def wander(
    position: Position,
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
            seats = _change(changed, position, rng)
            if not seats:
                continue
            least = rng.random()
            for seat in range(SEATS):
                least *= world.chances[seat] if seats >> seat & 1 else 1.0
            while seats and least <= 1:
                seat, seats = lowest(seats), seats & seats - 1
                style = changed.styles[seat]
                share = EXPERT_SHARE if style == EXPERT else 1 - EXPERT_SHARE
                dealt = changed.hands[seat] | position.played[seat]
                changed.chances[seat] = share * chance_of_moves(
                    seat, dealt, trail, moves, networks[style], choice, least / share
                )
                least /= changed.chances[seat]
            if least <= 1:
                copy_record(changed, world)
        copy_record(world, changed)


@compiled
def _change(world: World, position: Position, rng: np.random.Generator) -> int:
    """Gives a bit for each seat that has changed, or none if the new world cannot be."""
    kind, turn = rng.random(), int(rng.random() * 2 * OTHERS)
    first, direction = turn // 2, 1 + turn % 2
    if kind < NEW_STYLES:
        seat = _other_seat(position, first)
        world.styles[seat] = ORDINARY if world.styles[seat] == EXPERT else EXPERT
        return 1 << seat

    seats = passed = 0
    ring = OTHERS if kind < NEW_STYLES + RINGS_OF_THREE else 2
    for place in range(ring):
        giver = _other_seat(position, first + direction * place)
        taker = _other_seat(position, first + direction * ((place + 1) % ring))
        card = _any_card(world.hands[giver] & ~passed, rng.random()) & position.may_hold[taker]
        if not card:
            return 0
        world.hands[giver] ^= card
        world.hands[taker] |= card
        seats, passed = seats | 1 << giver, passed | card
    return seats


@compiled
def _other_seat(position: Position, number: int) -> int:
    return (position.to_move + 1 + number % OTHERS) % SEATS


@compiled
def _any_card(cards: int, luck: float) -> int:
    """As a set of one."""
    for _ in range(int(luck * count(cards))):
        cards &= cards - 1
    return cards & -cards
