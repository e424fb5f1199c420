import random
from collections import Counter
from itertools import combinations

import pytest

from game.engine.games import MODES
from game.engine.tournament import FEWEST_PLAYERS, MOST_PLAYERS
from game.engine.tournament.seating import next_round

PAIRS = MODES["ihaleli-partners"]


def evening(game, teams, rounds, seed="seed", **options):
    past = []
    for left in range(rounds, 0, -1):
        past.append(next_round(game, range(teams), past, left, seed, **options))
    return past


def partnerships(game, past):
    """Of people."""
    pairs = ({table[seat] for seat in side} for r in past for table in r for side in game.sides)
    return Counter(frozenset(pair) for pair in pairs if len(pair - {None}) == 2)


def meetings(past):
    return Counter(
        pair for r in past for table in r for pair in combinations(sorted({*table} - {None}), 2)
    )


@pytest.mark.parametrize("mode", MODES)
def test_every_number_of_players_is_seated_by_the_rules(mode):
    game = MODES[mode]
    for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        past = evening(game, count, rounds=3, seed=f"{mode} {count}")
        for tables in past:
            seated = [team for table in tables for team in table if team is not None]
            assert sorted(seated) == list(range(count)), count
            assert {len(table) for table in tables} == {game.seats}, count
            assert len(tables) * game.seats - count < game.seats, "no table is needless"
            assert min(game.seats - table.count(None) for table in tables) >= 2, "none is alone"
        assert max(partnerships(game, past).values(), default=1) == 1, count
        if count >= game.seats**2:
            assert max(meetings(past).values()) == 1, count


def test_every_number_of_fixed_pairs_stays_together_and_meets_new_opponents():
    for count in range(4, MOST_PLAYERS // 2 + 1):
        past = evening(PAIRS, count, rounds=3, fixed_pairs=True)
        for tables in past:
            assert all(table[:2] == table[2:] for table in tables)
            assert sorted({*sum(tables, ())} - {None}) == list(range(count))
            assert len(tables) == (count + 1) // 2
        assert max(meetings(past).values()) == 1, count


@pytest.mark.parametrize(("players", "rounds"), [(3, 3), (4, 3), (5, 5), (6, 5), (8, 7)])
def test_everyone_partners_everyone_before_anyone_twice(players, rounds):
    partners = partnerships(PAIRS, evening(PAIRS, players, rounds))
    assert len(partners) == partners.total() == players * (players - 1) // 2


@pytest.mark.parametrize(("mode", "players", "rounds"), [("gommeli", 9, 4), ("ihaleli", 16, 5)])
def test_it_finds_the_evenings_in_which_everyone_meets_everyone_once(mode, players, rounds):
    met = meetings(evening(MODES[mode], players, rounds))
    assert len(met) == met.total() == players * (players - 1) // 2


def can_pair(players, used, bots):
    """By trying everything."""
    if not players:
        return True
    first = min(players)
    fresh = (other for other in players - {first} if frozenset((first, other)) not in used)
    if bots and can_pair(players - {first}, used, bots - 1):
        return True
    return any(can_pair(players - {first, other}, used, bots) for other in fresh)


def test_while_players_come_and_go_a_partner_returns_only_if_one_must():
    rng, forced = random.Random(0), 0
    for attempt in range(12):
        past = []
        for _ in range(9):
            here, used = set(rng.sample(range(8), rng.randint(3, 8))), partnerships(PAIRS, past)
            past.append(next_round(PAIRS, here, past, 1, str(attempt)))
            repeats = bool(used.keys() & partnerships(PAIRS, past[-1:]).keys())
            assert repeats != can_pair(here, used, bots=-len(here) % 4)
            forced += repeats
    assert forced > 5


def test_the_short_tables_go_round():
    past = evening(MODES["ihaleli"], 7, rounds=7)
    with_a_bot = Counter(team for r in past for table in r if None in table for team in table)
    assert {with_a_bot[team] for team in range(7)} <= {2, 3, 4}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("count", [5, 6, 8, 13])
def test_two_who_would_rather_not_meet_never_do(mode, count):
    past = evening(MODES[mode], count, rounds=3, apart=[(1, 0)])
    assert (0, 1) not in meetings(past)
    assert max(partnerships(MODES[mode], past).values(), default=1) == 1


def test_they_share_the_only_table():
    assert (0, 1) in meetings(evening(PAIRS, 4, rounds=1, apart=[(0, 1)]))
