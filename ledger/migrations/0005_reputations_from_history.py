"""Members keep the credit of the rated matches that they have played."""

from collections import Counter
from itertools import groupby, permutations
from operator import itemgetter
from typing import Any

from django.db import migrations

PEOPLE_TO_MEET = 8


def count_meetings(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Acquaintance = apps.get_model("ledger", "Acquaintance")
    Reputation = apps.get_model("ledger", "Reputation")
    changes = apps.get_model("ledger", "RatingChange").objects.using(alias).order_by("match_code")
    seats = changes.values_list("match_code", "rating__member").iterator()

    matches, together = Counter[int](), Counter[tuple[int, ...]]()
    for _, table in groupby(seats, itemgetter(0)):
        members = [member for _, member in table]
        matches.update(members)
        together.update(permutations(members, 2))
    met = Counter(member for member, _ in together)

    Reputation.objects.using(alias).bulk_create(
        (
            Reputation(member_id=member, matches=count, established=met[member] >= PEOPLE_TO_MEET)
            for member, count in matches.items()
        ),
        batch_size=1000,
    )
    Acquaintance.objects.using(alias).bulk_create(
        (
            Acquaintance(member_id=member, other_id=other, matches=count)
            for (member, other), count in together.items()
        ),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("ledger", "0004_reputations")]

    operations = [migrations.RunPython(count_meetings, migrations.RunPython.noop, elidable=True)]
