"""How the pages about friends fare on a large site, for a regular with as many as one may have."""

import time

from django.utils import timezone

from accounts.models import Friendship, Member
from accounts.models.friendships import MOST_FRIENDS
from tests.bench import large_site
from tests.bench.measuring import (
    REQUESTS,
    Figures,
    client_of,
    measure_page,
    scratch_database,
    settle_database,
)

FRIENDS_OF_OTHERS = 5  # asked by each member, and so twice as many in all


def run() -> dict[str, Figures]:
    with scratch_database():
        regular, other = large_site.seed()
        _make_friends(regular)
        settle_database()
        client = client_of(regular)

        def figures(path: str) -> Figures:
            Member.objects.filter(pk__lte=regular.pk + MOST_FRIENDS).update(seen_at=timezone.now())
            started = time.process_time()
            measured = measure_page(client, path)
            return measured | {
                "cpu_ms": round((time.process_time() - started) * 1000 / REQUESTS, 2)
            }

        return {
            "size": {"members": large_site.MEMBERS, "friendships": Friendship.objects.count()},
            "latest": figures("/inbox/latest/"),
            "latest_in_the_lobby": figures("/inbox/latest/?friends"),
            "friends_page": figures("/friends/"),
            "rating_board": figures("/leaderboard/?friends=1"),
            "gold_board": figures("/leaderboard/?board=gold&friends=1"),
            "profile": figures(other.get_absolute_url()),
        }


def _make_friends(regular: Member) -> None:
    ids = list(Member.objects.exclude(pk=regular.pk).order_by("pk").values_list("pk", flat=True))
    pairs = [(regular.pk, each) for each in ids[:MOST_FRIENDS]]
    for step in range(1, FRIENDS_OF_OTHERS + 1):
        pairs += zip(ids, ids[step:], strict=False)
    accepted = Friendship.State.ACCEPTED
    Friendship.objects.bulk_create(
        (Friendship(asker_id=one, asked_id=other, state=accepted) for one, other in pairs),
        batch_size=large_site.BATCH,
    )
