"""How often the search for copies reports one, and how often a strong player of another style."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from game import bots
from game.bots import Bot
from game.engine.games import Game
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import Move
from game.engine.views import DealView
from game.skill import copying
from game.skill.copying import Likeness
from tests.bench.skill.players import play

AS_GOOD = 1  # point behind the best move
CAREERS, CAREER = 1000, 100  # drawn from the played matches, and how many matches each has


def own_habits(view: DealView, seed: int) -> Move:
    """It searches as the expert does, and among moves that are as good it has its own taste."""
    ranked = bots.appraise(view, seed, effort=1)
    as_good = [each.move for each in ranked if ranked[0].points - each.points < AS_GOOD]
    return random.Random(seed).choice(as_good)


def examined(game: Game, players: Mapping[str, Bot], matches: int) -> dict[str, list[Likeness]]:
    rng, found = random.Random(0), defaultdict(list)
    for number in range(matches):
        names = rng.sample(list(players), game.seats)
        record, _ = play(game, [players[n] for n in names], f"copy {number}", DEFAULT_LENGTH)
        for seat, name in enumerate(names):
            found[name].append(copying.likeness(record, seat))
    return dict(found)


def alarms(matches: Sequence[Likeness]) -> dict[str, float]:
    """`reported` is the share of long careers in which the site would ever report the player."""
    rng, total = random.Random(0), Likeness.in_all(matches)

    def is_reported(career: list[Likeness]) -> bool:
        return any(copying.evidence(career[start:]) for start in range(CAREER))

    return {
        "matches": len(matches),
        "close_calls": total.close_calls,
        "agreed": round(total.agreed / total.close_calls, 2),
        "reported": sum(is_reported(rng.choices(matches, k=CAREER)) for _ in range(CAREERS))
        / CAREERS,
    }
