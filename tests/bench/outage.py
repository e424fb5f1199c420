"""How long the sweep takes to restart every clock after an outage, on PostgreSQL and Redis."""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from django.db import transaction
from django.db.models import OuterRef, Subquery

from accounts.models import Member
from game.matches.clocks import uptime
from game.matches.models import Match
from game.tables.models import Seat, Status, Table
from tests.bench.load.seeding import seed
from tests.bench.measuring import Figures, settle_database
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site

MATCHES = 25_000
PLAYED = 50  # The rest are copies of these.
BATCH = 2_000


def run() -> Figures:
    with tempfile.TemporaryDirectory() as directory, throwaway_servers(durable=True) as servers:
        site = Site(Path(directory), 1, servers.urls)
        site.manage("migrate")
        site.call(f"{__name__}.fill")
        figures: Figures = site.call(f"{__name__}.restart")
    return figures


def fill() -> None:
    """Matches of every game at a random point, with a member in each seat."""
    seed(PLAYED, alone=False, stalled=0, finished=0)
    originals = cycle(Match.objects.select_related("table"))
    for first in range(PLAYED, MATCHES, BATCH):
        _copy(list(islice(originals, min(BATCH, MATCHES - first))))
    own_match = Match.objects.filter(table=OuterRef("pk")).values("pk")
    Table.objects.update(match=Subquery(own_match))
    Match.objects.update(version=0)
    settle_database()


@transaction.atomic
def _copy(originals: list[Match]) -> None:
    drafts = (Table(status=Status.PLAYING, mode=each.table.mode) for each in originals)
    tables = Table.objects.bulk_create(drafts)
    Match.objects.bulk_create(
        Match(table=table, state_json=original.state_json, due_at=original.due_at)
        for table, original in zip(tables, originals, strict=True)
    )
    places = [(table, seat) for table in tables for seat in table.game.every_seat]
    names = [f"uye{table.pk}x{seat}" for table, seat in places]
    members = Member.objects.bulk_create(Member(username=name, name_key=name) for name in names)
    Seat.objects.bulk_create(
        Seat(table=table, position=seat, member=member)
        for (table, seat), member in zip(places, members, strict=True)
    )


def restart() -> Figures:
    started = time.perf_counter()
    uptime.start_afresh()
    seconds = time.perf_counter() - started
    return {"restarted": Match.objects.filter(version=1).count(), "seconds": round(seconds, 1)}
