"""Tables in the middle of their matches, made through `Site.call` before the site starts."""

import itertools
import random

from django.db import connection, transaction
from django.utils import timezone

from batak_site.bench import seeding
from batak_site.bench.scratch import settle_database
from game.actions.matches import play
from game.actions.matches.start import start_match
from game.actions.tables import lifecycle
from game.engine.games import MODES, Speed
from game.engine.live.commands import BotMove, MemberMove, Tick
from game.engine.live.transitions import MadeMove, Outcome, apply
from game.engine.match import DEFAULT_LENGTH
from game.engine.seats import SEATS
from game.engine.standings import STAKES
from game.models import Match, Move, Player, Seat, Status, Table

MOVES_IN_A_DEAL = 56
BATCH = 5_000

Seated = tuple[str, list[str]]


def playing(count: int, members: int) -> list[Seated]:
    """Each at a random point, so that deals and matches end as often as on a site in use."""
    rng, modes = random.Random(0), itertools.cycle(MODES)
    return [
        _seat(Table(mode=next(modes)), members, rng.randrange(DEFAULT_LENGTH * MOVES_IN_A_DEAL))
        for _ in range(count)
    ]


def stalling(count: int) -> list[Seated]:
    """For members who never move, at the shortest clock."""
    draft = {"mode": "kozmaca", "speed": Speed.FAST}
    return [_seat(Table(**draft), len(SEATS), moves=0) for _ in range(count)]


def store_finished(count: int) -> None:
    """Copies of a finished match of one deal, each with its table, players and move log."""
    code, _ = _seat(Table(length=1), len(SEATS), moves=2 * MOVES_IN_A_DEAL)
    sample = Match.objects.get(table__code=code)
    for first in range(0, count, BATCH):
        closed = (Table(status=Status.CLOSED) for _ in range(min(BATCH, count - first)))
        Match.objects.bulk_create(
            Match(
                table=table,
                state_json=sample.state_json,
                result_json=sample.result_json,
                finished_at=sample.finished_at,
            )
            for table in Table.objects.bulk_create(closed)
        )
    for model in (Player, Move):
        fields = [f.column for f in model._meta.fields if f.name not in ("id", "match")]
        with transaction.atomic(), connection.cursor() as cursor:  # Millions: too many for the ORM.
            if connection.vendor == "postgresql":  # Checking each row's key would take minutes.
                cursor.execute("SET LOCAL session_replication_role = replica")
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} (match_id, {', '.join(fields)}) "
                f"SELECT copy.id, {', '.join(f'part.{field}' for field in fields)} "
                f"FROM {Match._meta.db_table} copy, {model._meta.db_table} part "
                "WHERE copy.id > %s AND part.match_id = %s ORDER BY copy.id, part.id",
                [sample.pk, sample.pk],
            )


def seed(count: int, members: int, stalled: int, finished: int) -> list[list[Seated]]:
    if finished:
        store_finished(finished)
    seated = [playing(count, members), stalling(stalled)]
    settle_database()
    return seated


@transaction.atomic
def _seat(table: Table, count: int, moves: int) -> Seated:
    members = seeding.new_members(min(count, table.game.seats))
    table.stake, table.host = STAKES[1], members[0]
    table.save()
    Seat.objects.bulk_create(Seat(table=table, position=n, member=m) for n, m in enumerate(members))
    with lifecycle.changing(table.pk) as table:
        start_match(table)
    _play_ahead(table.matches.get(), moves)
    return table.code, list(map(seeding.log_in, members))


def _play_ahead(match: Match, count: int) -> None:
    state, now = match.state, 0
    made: list[MadeMove] = []
    while not (state.finished or (state.to_move and len(made) >= count)):
        if state.match is None or not state.to_move:
            outcome = apply(state, Tick(), now := state.next_deal_at or now)
        else:
            seat = state.to_choose[0]
            mover = BotMove if state.players[seat].is_bot else MemberMove
            move = state.match.deal.legal_moves(state.to_move[0])[0]
            outcome = apply(state, mover(seat, state.step, move), now)
        state = outcome.state
        made += outcome.moves
    play.commit(match, Outcome(state, tuple(made)), timezone.now())
