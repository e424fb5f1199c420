"""How the staff's queue and search fare with a million chat messages."""

import itertools
import random
from datetime import timedelta

from django.contrib.auth.models import Group
from django.utils import timezone
from tqdm import trange

from accounts.models import Member
from accounts.text import search_key
from game.chat.models import ChatLine
from game.moderation.actions import reports
from game.moderation.models import MODERATORS
from game.tables.models import Status, Table
from tests.bench.measuring import (
    Figures,
    client_of,
    measure_page,
    scratch_database,
    settle_database,
)

MESSAGES = 1_000_000
MEMBERS = 10_000
TABLES = 20_000
REPORTS = 2_000
BATCH = 5_000

_SYLLABLES = [start + vowel + end for start in "bdgklmst" for vowel in "aeıiu" for end in ("", "r")]
# By frequency, as in speech: the first is in about four messages of ten, the last in a handful.
WORDS = ["".join(word) for word in itertools.product(_SYLLABLES, repeat=3)][::11]
_WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def run() -> dict[str, Figures]:
    with scratch_database():
        oldest = _seed(random.Random(0))
        settle_database()
        moderator = Member.objects.create_user("Nöbetçi")
        moderator.groups.add(Group.objects.get(name=MODERATORS))
        pages = {
            "queue": "/staff/",
            "queue_last_page": f"/staff/?page={REPORTS}",
            "latest": "/staff/chat/",
            "by_member": f"/staff/chat/?member={oldest.member}",
            "by_table": f"/staff/chat/?table={oldest.table.code}",
            "by_common_word": f"/staff/chat/?words={WORDS[0]}",
            "by_uncommon_word": f"/staff/chat/?words={WORDS[300]}",
            "by_rare_word": f"/staff/chat/?words={WORDS[-1]}",
            "by_absent_word": "/staff/chat/?words=bababax",
            "by_two_letters": "/staff/chat/?words=zz",
            "by_member_and_word": f"/staff/chat/?member={oldest.member}&words={WORDS[0]}",
        }
        client = client_of(moderator)
        return {
            "size": {"messages": ChatLine.objects.count(), "open_reports": REPORTS},
            **{name: measure_page(client, path) for name, path in pages.items()},
        }


def _seed(rng: random.Random) -> ChatLine:
    """Gives the oldest message."""
    members = Member.objects.bulk_create(
        Member(username=f"m{number}", name_key=f"m{number}") for number in range(MEMBERS)
    )
    tables = Table.objects.bulk_create(Table(status=Status.CLOSED) for _ in range(TABLES))
    now = timezone.now()

    def message(number: int) -> ChatLine:
        text = " ".join(rng.choices(WORDS, cum_weights=_WEIGHTS, k=rng.randint(1, 10)))
        return ChatLine(
            table_id=tables[number * TABLES // MESSAGES].pk,
            member_id=rng.choice(members).pk,
            kind=ChatLine.Kind.TEXT,
            text=text,
            search_key=search_key(text),
            said_at=now - timedelta(seconds=MESSAGES - number),
        )

    for first in trange(0, MESSAGES, BATCH, desc="Messages", disable=None):
        lines = ChatLine.objects.bulk_create(map(message, range(first, first + BATCH)))
        for line in rng.sample(lines, REPORTS * BATCH // MESSAGES):
            reports.file_for_filter(line)
    return ChatLine.objects.earliest("pk")
