"""Before `board_gold` was stored, all that a counted match won or lost went to the gold board."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery, Sum, Value
from django.db.models.functions import Concat


def fill_in(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    names = [Concat(Value(start), OuterRef("match_code")) for start in ("stakes:", "release:")]
    entries = apps.get_model("ledger", "Entry").objects.filter(
        transfer__name__in=names, account__member__ratings=OuterRef("rating")
    )
    gold = entries.values("account").annotate(gold=Sum("amount")).values("gold")
    changes = apps.get_model("ledger", "RatingChange").objects.using(alias)
    changes.filter(board_gold=None, counted=True).update(board_gold=Subquery(gold))


class Migration(migrations.Migration):
    dependencies = [("ledger", "0009_plain_names")]

    operations = [
        migrations.RunPython(fill_in, migrations.RunPython.noop, elidable=True),
        migrations.AlterField("ratingchange", "board_gold", models.IntegerField(default=0)),
    ]
