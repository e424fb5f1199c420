"""Tables in the middle of their matches, made through `Site.call` before the site starts."""

import itertools
import random

from django.db import transaction

from game.engine.games import MODES, Speed
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import parse_move
from game.engine.standings import STAKES
from game.matches.actions.start import start_match
from game.matches.models import Match, Player
from game.tables.actions import lifecycle
from game.tables.models import Seat, Status, Table
from tests.bench import seeding
from tests.bench.measuring import settle_database

MOVES_IN_A_DEAL = 56  # about, in any game
BATCH = 5_000

Seated = tuple[str, list[str]]


def seed(count: int, alone: bool, stalled: int, finished: int) -> list[list[Seated]]:
    """Tables of every game in turn: those that play, and those whose members never move.

    The first are each at a random point, so that matches end as often as on a site in use.
    """
    if finished:
        _store_finished(finished)
    rng, modes = random.Random(0), itertools.cycle(MODES)
    points = (rng.randrange(DEFAULT_LENGTH * MOVES_IN_A_DEAL) for _ in range(count))
    playing = [_seat(Table(mode=next(modes)), moves, alone=alone) for moves in points]
    stalling = [_seat(Table(mode=next(modes), speed=Speed.FAST), 0) for _ in range(stalled)]
    settle_database()
    return [playing, stalling]


def _store_finished(count: int) -> None:
    """Copies of a finished match of one deal, each with its table and players."""
    code, _ = _seat(Table(length=1), 2 * MOVES_IN_A_DEAL)
    sample = Match.objects.get(table__code=code)
    ending = {name: getattr(sample, name) for name in ("state_json", "result_json", "finished_at")}
    players = list(sample.players.values("seat", "member_id", "kind", "place", "points", "gold"))
    for first in range(0, count, BATCH):
        closed = (Table(status=Status.CLOSED) for _ in range(min(BATCH, count - first)))
        tables = Table.objects.bulk_create(closed)
        matches = Match.objects.bulk_create(Match(table=table, **ending) for table in tables)
        Player.objects.bulk_create(Player(match=m, **each) for m in matches for each in players)


@transaction.atomic
def _seat(table: Table, moves: int, *, alone: bool = False) -> Seated:
    members = seeding.new_members(1 if alone else table.game.seats)
    table.stake, table.host = STAKES[1], members[0]
    table.save()
    Seat.objects.bulk_create(Seat(table=table, position=n, member=m) for n, m in enumerate(members))
    with lifecycle.changing(table.pk) as table:
        start_match(table)
    seeding.play_ahead(table.matches.get(), lambda view: parse_move(view.legal[0]), moves)
    return table.code, list(map(seeding.log_in, members))
