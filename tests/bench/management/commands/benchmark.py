import json
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from tests.bench import (
    chat,
    coach,
    company,
    engine,
    everything,
    farming,
    first_card,
    friends,
    gold,
    lobby,
    outage,
    overview,
    phone,
    review,
    start,
    tournament,
    wire,
    word_filter,
)
from tests.bench.daily import cpu as daily_cpu
from tests.bench.daily import pages as daily_pages
from tests.bench.daily import waiting as daily_wait
from tests.bench.stalls import run as stalls

BENCHMARKS: dict[str, Callable[[], object]] = {
    "chat": chat.run,
    "company": company.run,
    "coach": coach.run,
    "daily_cpu": daily_cpu.run,
    "daily_pages": daily_pages.run,
    "daily_wait": daily_wait.run,
    "daily_wait_at_random": partial(daily_wait.run, own_ideas=1),
    "engine": engine.run,
    "everything": everything.run,
    "farming": farming.run,
    "first_card": first_card.run,
    "friends": friends.run,
    "gold": gold.run,
    "lobby": lobby.run,
    "outage": outage.run,
    "overview": overview.run,
    "phone": phone.run,
    "review": review.run,
    "stalls": stalls.run,
    "start": start.run,
    "tournament": tournament.run,
    "wire": wire.run,
    "word_filter": word_filter.run,
}


class Command(BaseCommand):
    help = "Measure one part of the site on scratch data, and print the figures as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=BENCHMARKS)

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(json.dumps(BENCHMARKS[name](), indent=2))
