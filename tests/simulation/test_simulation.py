import random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from game import bots
from game.engine.records.referee import judge, replay
from game.matches.actions import bot_moves, shared_deals
from game.matches.clocks import presence
from game.matches.models import Match, Move
from game.tables.actions import seating
from game.tables.actions.matchmaking import PRIVATE_SEAT_KEPT
from game.tables.models import Seat, Status, Table
from tests.simulation.world import World
from tests.support.broker import watching_tasks
from tests.support.gold import assert_books_balance
from tests.support.tables import running_table

pytestmark = pytest.mark.django_db(transaction=True)

MEMBERS = 7
BUSY_TURNS = 200
LINGERING_TURNS = 35
# For those who are silent to be noticed, and for bots to end a match that was given up.
QUIET_TURNS = 1800


@pytest.fixture
def busy_world(new_member, clock, monkeypatch):
    # The expert's seeds come from the system, so medium plays for it.
    monkeypatch.setattr(bots, "is_ready", lambda: False)
    monkeypatch.setattr(bot_moves, "start_warming_up", lambda: None)
    with watching_tasks() as sent:

        def run(seed, turns):
            rng = random.Random(seed)
            seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
            monkeypatch.setattr(shared_deals, "secrets", seeded)
            monkeypatch.setattr(seating, "random", rng)
            world = World(rng, [new_member() for _ in range(MEMBERS)], clock, sent)
            for _ in range(turns):
                world.turn(members_act=True)
                check_tables()
            assert world.tasks_run > 0
            return world

        yield run


def check_tables():
    for table in Table.objects.exclude(status=Status.CLOSED).select_related("match"):
        seated = {seat.member_id: seat.position for seat in table.seats.of_members()}
        assert table.host_id in seated or (not seated and table.status == Status.PLAYING)
        running = table.match is not None and not table.match.state.finished
        assert running == (table.status == Status.PLAYING)
        if running:
            players = table.match.state.players
            assert set(seated.values()) == {s for s, p in enumerate(players) if p.belongs_to_member}
            assert (timezone.now() - table.match.due_at).total_seconds() < 15


def test_every_match_ends_and_its_record_passes_the_referee(busy_world, new_member, seed, caplog):
    print(f"To replay this run: make test ARGS='tests/simulation --seed {seed}'")  # noqa: T201
    world = busy_world(seed, BUSY_TURNS)
    running_table([new_member()])  # The others' matches with bots may all be called off.
    for _ in range(LINGERING_TURNS):  # So not all fall silent together, and are refunded.
        presence.mark_seen(Seat.objects.filter(member__in=Table.objects.values("host")))
        world.turn(members_act=False)
    for _ in range(QUIET_TURNS):
        playing = Match.objects.filter(due_at__isnull=False)
        if playing and all(match.unwatched for match in playing):
            world.clock.skip_to(min(match.due_at for match in playing))
        if not Table.objects.filter(status=Status.PLAYING).exists():
            break
        world.turn(members_act=False)
    Seat.objects.update(seen_at=timezone.now() - PRIVATE_SEAT_KEPT)
    world.turn(members_act=False)

    assert caplog.text == ""
    assert set(Table.objects.values_list("status", flat=True)) == {Status.CLOSED}
    assert not Seat.objects.exists()
    finished = Match.objects.filter(cancelled_at=None)
    sources = {s for match in finished for deal in match.result.sources for s in deal}
    assert sources >= {"member", "bot", "clock"}
    assert not Move.objects.filter(match__in=finished).exists()
    assert Match.objects.filter(table__stake__gt=0).exists()
    assert_books_balance()
    for match in finished:
        record = match.result.record
        verdict = judge(record)
        assert verdict.clean
        for player in match.players.all():
            assert player.gold == verdict.prizes[player.seat] - record.stake
        assert replay(record)[-1] == match.state.match


def test_a_seed_replays_the_same_moves(busy_world):
    def moves():
        busy_world(seed=0, turns=25).sent.clear()
        made = list(Move.objects.order_by("pk").values_list("seat", "text", "source"))
        Match.objects.all().delete()
        Table.objects.all().delete()
        return made

    first = moves()
    assert first
    assert moves() == first
