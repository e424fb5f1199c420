"""A rating's matches now include those among close company, which puts members on its board."""

from typing import Any

from django.db import migrations
from django.db.models import Count, OuterRef

PROVISIONAL_MATCHES = 5


def count_rated_matches(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    changes = apps.get_model("ledger", "RatingChange").objects.using(alias)
    left_out = changes.filter(counted=False).values("rating")
    ratings = apps.get_model("ledger", "Rating").objects.using(alias).filter(pk__in=left_out)
    # A correction by staff is a change too, but no match.
    played = changes.filter(rating=OuterRef("pk")).exclude(match_code__startswith="undo:")
    ratings.update(matches=played.values("rating").annotate(count=Count("pk")).values("count"))
    ratings.filter(matches__gte=PROVISIONAL_MATCHES).update(provisional=False)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_tills")]

    operations = [
        migrations.RunPython(count_rated_matches, migrations.RunPython.noop, elidable=True)
    ]
