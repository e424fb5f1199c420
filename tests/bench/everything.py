"""The CPU and queries of every page, periodic task and command, on a small site and a large one."""

import html
import io
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import psutil
from celery import current_app
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import NoReverseMatch, get_resolver, is_valid_path, reverse

from accounts.models import Friendship, Member
from accounts.periodic import SCHEDULE
from game import bots
from game.operations import demo
from game.reviews import actions as reviews
from game.reviews.report import positions_in
from game.skill.models import Judgement, Stage
from tests.bench import large_site
from tests.bench.measuring import Figures, client_of, scratch_database, settle_database
from tests.bench.review import played_match
from tests.support.clubs import new_club
from tests.support.tournaments import finished_tournament

RUNS = 7  # PostgreSQL settles on a plan for a prepared statement after five.
# These reach beyond the scratch site.
NOT_RUN = ("back_up", "keep_watch", "look_from_outside")

Pages = dict[str, tuple[Client, str]]


def run() -> dict[str, dict[str, Figures]]:
    with scratch_database():
        operator = seed_small()
        pages = review_pages(operator) | find_pages(client_of(operator))
        small = measure_all(pages)
        regular, last_ranked = large_site.seed()
        return {"small": small, "large": measure_all(pages | own_pages(regular, last_ranked))}


def seed_small() -> Member:
    """The demo's members and matches. The first may see everything."""
    list(demo.fill_site())
    first, *others = Member.objects.order_by("pk")
    for other in others:
        Friendship.objects.create(asker=first, asked=other, state=Friendship.State.ACCEPTED)
    new_club(first, others)
    finished_tournament(first, [first, *others])
    Member.objects.filter(pk=first.pk).update(is_staff=True, is_superuser=True)
    return first


def measure_all(pages: Pages) -> dict[str, Figures]:
    """The costliest first."""
    Judgement.objects.at(Stage.WAITING).delete()  # The evening measures the judge.
    settle_database()
    found = {name: _cost(partial(_read, *page)) for name, page in pages.items()}
    current_app.loader.import_default_modules()
    for name in SCHEDULE:
        if not name.endswith(NOT_RUN):
            found[name] = _cost(current_app.tasks[name])
    with tempfile.TemporaryDirectory() as folder:
        for command in (["audit"], ["backup", folder], ["doctor", "database"]):
            found[command[0]] = _cost(partial(call_command, *command, stdout=io.StringIO()), 1)
    return dict(sorted(found.items(), key=lambda each: -each[1]["cpu_ms"]))


def review_pages(member: Member) -> Pages:
    """Of a careless match, so that there are many mistakes to show."""
    bots.warm_up(settings.CACHE_DIR)
    match = played_match(member, "ihaleli", random.Random(0))
    reviews.request_review(member, match)
    while member.reviews.under_way().exists():
        reviews.advance_reviews()
    client, (mistake, *_) = client_of(member), positions_in(member.reviews.get())
    return {
        "a careless match's review": (client, reverse("review", args=[match.code])),
        "a second try": (client, mistake.url),
    }


def own_pages(regular: Member, last_ranked: Member) -> Pages:
    """Those that grow with a member's own matches, or with their rank."""
    often, last = client_of(regular), client_of(last_ranked)
    return {
        "a regular's lobby": (often, "/"),
        "a regular's profile": (often, regular.get_absolute_url()),
        "a regular's wallet": (often, "/wallet/"),
        "the last's rating": (last, "/leaderboard/?board=ihaleli"),
        "the last's gold": (last, "/leaderboard/?board=gold"),
    }


def find_pages(client: Client) -> Pages:
    """By route: those that need no argument, and one of each other that links lead to."""
    waiting, seen, pages = ["/", "/admin/"], set(), {}
    for name in get_resolver().reverse_dict:
        with suppress(NoReverseMatch):
            waiting.append(reverse(name))
    for path in waiting:
        if (route := is_valid_path(urlsplit(path).path)) and route.view_name not in seen:
            seen.add(route.view_name)
            if (text := _read(client, path)) is not None:
                pages[route.view_name] = client, path
                waiting += map(html.unescape, re.findall(r'href="(/[^"#]*)', text))
    return pages


def _read(client: Client, path: str) -> str | None:
    response = client.get(path)
    return response.getvalue().decode(errors="replace") if response.status_code == 200 else None


def _cost(action: Callable[[], object], runs: int = RUNS) -> Figures:
    queries, millis = [], []

    def count(execute: Callable[..., object], *query: object) -> object:
        queries.append(query)
        return execute(*query)

    for _ in range(runs):
        queries.clear()
        before = _cpu_seconds()
        with connection.execute_wrapper(count):
            action()
        millis.append((_cpu_seconds() - before) * 1000)
    return {"cpu_ms": round(statistics.median(millis)), "queries": len(queries)}


def _cpu_seconds() -> float:
    """With that of a PostgreSQL on this machine, which is known only to 10 ms."""
    if connection.vendor == "sqlite":
        return time.thread_time()
    connection.ensure_connection()
    server = psutil.Process(connection.connection.info.backend_pid).cpu_times()
    return time.thread_time() + server.user + server.system
