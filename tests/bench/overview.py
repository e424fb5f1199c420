"""How long the operator's page takes on a large site whose past is spread over a month."""

import time
from contextlib import nullcontext

import pgtrigger
from django.core.cache import cache
from django.db import connection
from django.db.models import F, Model
from django.db.models.query import QuerySet
from django.utils import timezone

from accounts.models import Member
from game.matches.models import Match
from game.operations.actions import store_past_days
from game.operations.figures import COUNT_KEY
from game.operations.models import A_DAY, DAYS_SHOWN
from ledger.models import Transfer
from tests.bench import large_site
from tests.bench.measuring import (
    Figures,
    client_of,
    measure,
    measure_page,
    scratch_database,
    settle_database,
)

PAGE = "/staff/site/"


def run() -> dict[str, Figures]:
    with scratch_database():
        large_site.seed()
        _spread(Member, "date_joined")
        _spread(Match, "started_at")
        _spread(Transfer, "made_at")
        settle_database()
        client = client_of(Member.objects.create_superuser("Kahveci"))

        wall, cpu = time.perf_counter(), time.process_time()
        store_past_days()
        storing = {"seconds": time.perf_counter() - wall, "cpu_seconds": time.process_time() - cpu}

        def counted_anew() -> None:
            cache.delete(COUNT_KEY)
            client.get(PAGE)

        cached = measure_page(client, PAGE)
        cpu = time.process_time()
        anew = measure([counted_anew] * 20)
        return {
            "size": {"members": large_site.MEMBERS, "matches": large_site.MATCHES},
            "storing_a_month": {name: round(value, 2) for name, value in storing.items()},
            "page": cached,
            "page_counting_today": anew | {"cpu_ms": round((time.process_time() - cpu) * 50, 2)},
        }


def _spread(model: type[Model], field: str) -> None:
    """Past the guards of a table that is only ever added to."""
    rows: QuerySet[Model] = QuerySet(model).alias(ago=F("pk") % DAYS_SHOWN)
    with pgtrigger.ignore() if connection.vendor == "postgresql" else nullcontext():
        for ago in range(DAYS_SHOWN):
            rows.filter(ago=ago).update(**{field: timezone.now() - ago * A_DAY})
