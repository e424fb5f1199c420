"""How many honest members the site reports. All are new, so every loser is close company."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from game.engine.match import DEFAULT_LENGTH
from game.farming.models import Inspection
from game.matches.models import Match, Player
from game.tables.models import Kind
from tests.bench.farming import styles
from tests.bench.farming.styles import Style
from tests.bench.farming.tables import Lineup, Tables, sign_up

STRANGERS, STRANGERS_MATCHES = 60, 4
CIRCLES_MATCHES = 8
CALLED_AWAY = 0.03  # of a member's matches, which they leave

SKILLS = (styles.strong, styles.middling, styles.weak, styles.beginner)
# Friends who play only each other. The first two are the most like a ring.
CIRCLES = (
    (styles.strong, styles.beginner, styles.beginner, styles.beginner),
    (styles.strong, styles.beginner, styles.strong, styles.beginner),
    (styles.beginner,) * 4,
    SKILLS,
)


def run(mode: str, rng: Random) -> dict[str, Any]:
    tables = Tables(mode, rng, DEFAULT_LENGTH)
    play_as_strangers(tables)
    for number, circle in enumerate(CIRCLES):
        play_as_friends(tables, circle, Kind.PRIVATE if number % 2 else Kind.PUBLIC)
    return figures()


def play_as_strangers(tables: Tables) -> None:
    everyone = sign_up(*(SKILLS[number % len(SKILLS)] for number in range(STRANGERS)))
    seats = tables.game.seats
    for _ in range(STRANGERS_MATCHES):
        tables.rng.shuffle(everyone)
        for first in range(0, STRANGERS, seats):
            tables.play(_as_life_goes(everyone[first : first + seats], tables.rng))


def play_as_friends(
    tables: Tables, circle: Sequence[Style], kind: Kind, matches: int = CIRCLES_MATCHES
) -> None:
    friends = sign_up(*circle[: tables.game.seats])
    for _ in range(matches):
        tables.play(_as_life_goes(friends, tables.rng), kind)


def _as_life_goes(lineup: Lineup, rng: Random) -> Lineup:
    return [s._replace(style=styles.leaving) if rng.random() < CALLED_AWAY else s for s in lineup]


def figures() -> dict[str, Any]:
    members = Player.objects.values("member").distinct()
    found = Inspection.objects.values_list("way", flat=True)
    return {
        "members": members.count(),
        "matches": Match.objects.count(),
        "reported": members.filter(rings__isnull=False).count(),
        "seats_inspected": Counter(way or "tried" for way in found),
    }
