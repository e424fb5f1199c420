"""The tables of the next round: new partners first, and then as many new faces as can be.

Partners are found by an exhaustive search, so nobody has one twice while another seating exists.
The rest is improved by swaps, which finds a good seating and not always the best.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from game.engine.games import Game
from game.engine.seats import Side
from game.engine.tournament import Lineup, Team

_Table = tuple[Team, ...]
_Apart = Collection[tuple[Team, Team]]
_BOT = -1

# Each outweighs any number of those below it. To meet somebody again costs 1.
_SAME_PARTNER = 10**12
_BOT_PARTNER_AGAIN = 10**8
_UNWANTED_COMPANY = 10**6
_BADLY_PLACED_BOT = 10**4

# In a small field a good round can spoil later ones, so whole evenings are tried and compared.
_SMALL_FIELD = 28
_SEATS_TO_TRY = 1_600
_MOST_EVENINGS = 24
# In a large one the first try nearly always leaves nobody to meet again.
_TRIES_AT_A_ROUND = 3


def next_round(
    game: Game,
    teams: Collection[Team],
    past: Sequence[Sequence[Lineup]],
    rounds_left: int,
    seed: str,
    *,
    fixed_pairs: bool = False,
    apart: _Apart = (),
) -> list[Lineup]:
    """`past` has the tables of each earlier round, and `rounds_left` counts this one.

    Any two in `apart` would rather not share a table.
    """
    earlier = [[tuple(_BOT if t is None else t for t in table) for table in each] for each in past]
    if fixed_pairs:
        # A table is then two teams, and to find opponents is what it was to find partners.
        earlier = [[tuple(table[side[0]] for side in game.sides) for table in r] for r in earlier]
        duels = _best_start(((0, 1),), teams, earlier, rounds_left, seed, apart)
        side_at = [game.sides.index(game.side_of(seat)) for seat in game.every_seat]
        tables = [tuple(duel[side] for side in side_at) for duel in duels]
    else:
        tables = _best_start(game.sides, teams, earlier, rounds_left, seed, apart)
    return [tuple(None if team == _BOT else team for team in table) for table in tables]


def _best_start(
    sides: Sequence[Side],
    teams: Collection[Team],
    past: Sequence[Sequence[_Table]],
    rounds_left: int,
    seed: str,
    apart: _Apart,
) -> list[_Table]:
    """The first round of the best evening. The next call tries the rest of that evening again."""
    if not past:
        evenings, rounds_left = 1, 1
    elif len(teams) > _SMALL_FIELD:
        evenings, rounds_left = _TRIES_AT_A_ROUND, 1
    else:
        evenings = min(_MOST_EVENINGS, _SEATS_TO_TRY // (len(teams) * rounds_left))
    best: list[_Table] = []
    lowest = float("inf")
    for evening in range(evenings):
        history, rounds, cost = _History(sides, past, apart), [], 0
        for number in range(len(past), len(past) + rounds_left):
            tables = _seat(history, _shuffled(teams, f"{seed} {evening} {number}"))
            cost += sum(map(history.cost, tables))
            if cost >= lowest:
                break
            history.add(tables)
            rounds.append(tables)
        else:
            best, lowest = rounds[0], cost
        if lowest % _BADLY_PLACED_BOT == 0 and lowest < _UNWANTED_COMPANY:
            break  # Nobody meets again.
    return best


def _shuffled(teams: Collection[Team], seed: str) -> list[Team]:
    return sorted(teams, key=lambda team: hashlib.sha256(f"{seed} {team}".encode()).digest())


class _History:
    """How often any two have met and been partners. All bots count as one player."""

    def __init__(
        self, sides: Sequence[Side], past: Sequence[Sequence[_Table]], apart: _Apart
    ) -> None:
        self.sides = sides
        self.apart = {*apart, *((other, one) for one, other in apart)}
        self.seats = sum(map(len, sides))
        self.met = Counter[tuple[Team, Team]]()
        self.partnered = Counter[tuple[Team, Team]]()
        self._pairs = [(*pair, pair in sides) for pair in combinations(range(self.seats), 2)]
        self.cost = cache(self._cost)
        for tables in past:
            self.add(tables)

    def add(self, tables: Sequence[_Table]) -> None:
        for table, (seat, other, are_partners) in product(tables, self._pairs):
            for pair in ((table[seat], table[other]), (table[other], table[seat])):
                self.met[pair] += 1
                self.partnered[pair] += are_partners
        self.cost.cache_clear()

    def _cost(self, table: _Table) -> int:
        """Bots belong at different tables, or else in a pair of their own."""
        cost = 0
        for seat, other, are_partners in self._pairs:
            pair = table[seat], table[other]
            if pair == (_BOT, _BOT):
                cost += 0 if are_partners else _BADLY_PLACED_BOT
                continue
            cost += self.met.get(pair, 0) + _UNWANTED_COMPANY * (pair in self.apart)
            if are_partners and _BOT in pair:
                cost += _BADLY_PLACED_BOT + _BOT_PARTNER_AGAIN * self.partnered.get(pair, 0)
            elif are_partners:
                cost += _SAME_PARTNER * self.partnered.get(pair, 0)
        return cost


def _seat(history: _History, teams: list[Team]) -> list[_Table]:
    if len(history.sides[0]) == 2:
        teams = _in_new_pairs(history, teams)
    waiting = iter(teams)
    tables = [[_BOT] * history.seats for _ in range(0, len(teams), history.seats)]
    for side, table in product(history.sides, tables):
        for seat in side:
            table[seat] = next(waiting, _BOT)
    return _improved(history, list(map(tuple, tables)))


def _in_new_pairs(history: _History, teams: list[Team]) -> list[Team]:
    """In an order that has new partners side by side. As they came, if there is no such order."""

    @cache
    def paired(rest: tuple[Team, ...]) -> tuple[Team, ...] | None:
        if not rest:
            return ()
        for place, partner in enumerate(rest[1:], start=1):
            if (rest[0], partner) not in repeats:
                others = paired(rest[1:place] + rest[place + 1 :])
                if others is not None:
                    return (rest[0], partner, *others)
        return None

    repeats = +history.partnered
    if found := paired((*teams, *[_BOT] * (len(teams) % 2))):
        return list(found)
    paired.cache_clear()  # Then any bot may be a partner, and somebody's again.
    repeats = Counter(pair for pair in repeats if _BOT not in pair)
    return list(paired((*teams, *[_BOT] * (-len(teams) % history.seats))) or teams)


def _improved(history: _History, tables: list[_Table]) -> list[_Table]:
    """Each table that costs something makes a swap, until that has stopped helping."""
    seen, idle_passes = set(tables), 0
    while idle_passes < 2:
        idle_passes += 1
        for index in range(len(tables)):
            if history.cost(tables[index]) and (swap := _next_swap(history, tables, index, seen)):
                tables[index], tables[swap.other] = swap.ours, swap.theirs
                seen.update((swap.ours, swap.theirs))
                idle_passes = 0 if swap.gain else idle_passes
    return tables


class _Swap(NamedTuple):
    gain: int
    other: int  # the table with which it is made
    ours: _Table  # Both tables afterwards.
    theirs: _Table


def _next_swap(
    history: _History, tables: list[_Table], index: int, seen: set[_Table]
) -> _Swap | None:
    """The first that gains. Else one that loses nothing and is new: the one after it may gain."""
    sideways = None
    for swap in _swaps(history, tables, index):
        if swap.gain > 0:
            return swap
        if swap.gain == 0 and sideways is None and swap.ours not in seen:
            sideways = swap
    return sideways


def _swaps(history: _History, tables: list[_Table], index: int) -> Iterator[_Swap]:
    """Of a player or a pair, within a table too. None leaves a table to the bots."""
    table, cost, seats = tables[index], history.cost, range(history.seats)
    alone = [(seat,) for seat in seats]
    pairs = [side for side in history.sides if len(side) == 2]
    for other, neighbour in enumerate(tables):
        before = cost(table) + cost(neighbour)
        for here, there in (*product(alone, alone), *product(pairs, pairs)):
            ours = list(table)
            theirs = ours if other == index else list(neighbour)
            for seat, their_seat in zip(here, there, strict=True):
                ours[seat], theirs[their_seat] = theirs[their_seat], ours[seat]
            first, second = tuple(ours), tuple(theirs)
            if max(first) != _BOT != max(second):
                yield _Swap(before - cost(first) - cost(second), other, first, second)
