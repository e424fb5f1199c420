"""The daily match's pages, with a very large board, for one with as many friends as may be."""

import random
import time

from django.db import transaction

from accounts.models import Friendship, Member
from accounts.models.friendships import MOST_FRIENDS
from game import bots
from game.daily import actions as daily_actions
from game.daily.models import Attempt, DailyMatch, today
from game.matches.models import Match
from game.tables.models import Status, Table
from ledger.leaderboards import PAGE_SIZE
from tests.bench import seeding
from tests.bench.measuring import (
    Figures,
    client_of,
    measure_page,
    scratch_database,
    settle_database,
)

MEMBERS = 100_000
BATCH = 5_000
REQUESTS = 40


def run(members: int = MEMBERS) -> dict[str, Figures]:
    with scratch_database():
        daily = daily_actions.matches_of(today())["ihaleli"]
        [viewer] = seeding.new_members(1)
        _play(viewer, daily)
        _fill(daily, members)
        _befriend(viewer)
        settle_database()
        started = time.process_time()
        daily_actions.tally()
        tally = {"cpu_s": round(time.process_time() - started, 1)}
        settle_database()
        url, last = daily.get_absolute_url(), members // PAGE_SIZE
        pages = {
            "lobby": "/",
            "today": "/daily/",
            "result": url,
            "board_last_page": f"{url}?page={last}",
            "board_of_friends": f"{url}?friends=1",
            "last_deal": f"{url}last-deal/",
            "lines": f"{url}lines/",
            "week": "/daily/week/",
            "week_middle": f"/daily/week/?page={last // 2}",
        }
        client = client_of(viewer)
        return {
            "size": {"members": members},
            "first_tally": tally,
            **{name: measure_page(client, path, REQUESTS) for name, path in pages.items()},
        }


def _play(member: Member, daily: DailyMatch) -> None:
    """The member's line also stands for the expert's, which no page takes longer to show."""
    match = Match.objects.get(table=daily_actions.play(member, daily))
    seeding.play_ahead(match, lambda view: bots.choose(view, bots.Level.MEDIUM, seed=0))
    DailyMatch.objects.filter(pk=daily.pk).update(expert_json=match.result_json)


def _befriend(member: Member) -> None:
    Friendship.objects.bulk_create(
        Friendship(asker=member, asked=other, state=Friendship.State.ACCEPTED)
        for other in Member.objects.exclude(pk=member.pk)[:MOST_FRIENDS]
    )


@transaction.atomic
def _fill(daily: DailyMatch, count: int) -> None:
    rng, table = random.Random(0), Table.objects.create(status=Status.CLOSED)
    for first in range(0, count, BATCH):
        names = [f"m{number}" for number in range(first, min(first + BATCH, count))]
        members = Member.objects.bulk_create(Member(username=n, name_key=n) for n in names)
        matches = Match.objects.bulk_create(Match(table=table) for _ in members)
        Attempt.objects.bulk_create(
            Attempt(
                daily=daily,
                member=member,
                match=match,
                points=10 * round(rng.gauss(10, 10)),
                ranked=True,
            )
            for member, match in zip(members, matches, strict=True)
        )
