"""How soon the site reports each kind of ring, and what staff can then put right."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from random import Random
from typing import Any, NamedTuple

from game.engine.games import Game
from game.engine.match import LENGTHS
from game.farming import actions as farming
from game.farming.models import Ring
from game.tables.models import Kind
from ledger import amounts, audit, skill
from ledger.models import Account, Rating
from tests.bench import seeding
from tests.bench.farming import styles
from tests.bench.farming.styles import Style
from tests.bench.farming.tables import Lineup, Sitter, Tables, sign_up

RINGS_OF_A_KIND = 2
MATCHES = 5
LENGTH = min(LENGTHS)  # It pays soonest, and shows the expert least.


class Cheat(NamedTuple):
    lineups: Callable[[Game], Iterator[Lineup]]  # The first seat is meant to win.
    table: Kind = Kind.PUBLIC
    needs_pairs: bool = False


def _owner_and_ring(game: Game, owner: Sitter, style: Style) -> Lineup:
    """The owner's partner tries, of course."""
    ways = (styles.strong if seat in game.side_of(0) else style for seat in game.every_seat[1:])
    return [owner, *sign_up(*ways)]


def _same_accounts(style: Style, game: Game) -> Iterator[Lineup]:
    [owner] = sign_up(styles.strong)
    return repeat(_owner_and_ring(game, owner, style))


def _fresh_accounts(game: Game) -> Iterator[Lineup]:
    [owner] = sign_up(styles.strong)
    while True:
        yield _owner_and_ring(game, owner, styles.overbidding)


def _strangers_partner(game: Game) -> Iterator[Lineup]:
    ring = sign_up(styles.strong, styles.overbidding, styles.strong)
    while True:
        yield [*ring, *sign_up(styles.middling)]


def _bots_partner(game: Game) -> Iterator[Lineup]:
    """Three friends take turns to sit opposite the bot."""
    friends = seeding.new_members(3)
    while True:
        yield list(map(Sitter, friends, (styles.strong, styles.overbidding, styles.strong)))
        friends = [*friends[1:], friends[0]]


CHEATS = {
    "overbidding": Cheat(partial(_same_accounts, styles.overbidding)),
    "underplaying": Cheat(partial(_same_accounts, styles.underplaying)),
    "passive": Cheat(partial(_same_accounts, styles.passive)),
    "leaving": Cheat(partial(_same_accounts, styles.leaving)),
    "fresh_accounts": Cheat(_fresh_accounts),
    "private_table": Cheat(partial(_same_accounts, styles.overbidding), Kind.PRIVATE),
    "strangers_partner": Cheat(_strangers_partner, needs_pairs=True),
    "bots_partner": Cheat(_bots_partner, needs_pairs=True),
}


def run(mode: str, rng: Random) -> dict[str, Any]:
    tables = Tables(mode, rng, LENGTH)
    figures = {
        name: [play_ring(tables, cheat) for _ in range(RINGS_OF_A_KIND)]
        for name, cheat in CHEATS.items()
        if tables.game.partners or not cheat.needs_pairs
    }
    return {**figures, "faults_in_the_books": len(list(audit.faults()))}


def play_ring(tables: Tables, cheat: Cheat) -> dict[str, int | None]:
    """Afterwards staff tick the suspects of the report, if there is one."""
    rings = Ring.objects.exclude(pk__in=list(Ring.objects.values_list("pk", flat=True)))
    wins, reported_after = 0, None
    for played, lineup in zip(range(1, MATCHES + 1), cheat.lineups(tables.game), strict=False):
        match = tables.play(lineup, cheat.table)
        wins += match.players.filter(seat=0, gold__gt=0).count()
        reported_after = reported_after or (played if rings.exists() else None)
    figures = {"wins": wins, "reports": rings.count(), "reported_after": reported_after}
    return figures | (_remedy(ring) if (ring := rings.first()) else {})


def _remedy(ring: Ring) -> dict[str, int]:
    [staff] = seeding.new_members(1)
    cheats = list(ring.members().filter(played__rings=ring).distinct())
    farming.remedy(staff, ring, cheats, "Simulated")
    others = ring.members().exclude(played__rings=ring)
    poorer = Account.objects.filter(member__in=others, balance__lt=amounts.WELCOME)
    lower = Rating.objects.filter(member__in=others, value__lt=skill.STARTING_RATING)
    return {"victims": others.count(), "losses_left": poorer.count() + lower.count()}
