"""Every finished match joins the judge's queue, which takes the latest first."""

from itertools import islice
from typing import Any

from django.db import migrations


def queue(apps: Any, schema_editor: Any) -> None:
    alias, judgement = schema_editor.connection.alias, apps.get_model("game", "Judgement")
    seats = apps.get_model("game", "Player").objects.using(alias)
    finished = seats.filter(member__is_bot_account=False, match__finished_at__isnull=False)
    rows = finished.values_list("pk", "match__table__mode", "match__finished_at").iterator()
    while batch := list(islice(rows, 2000)):
        waiting = [judgement(player_id=pk, mode=mode, finished_at=at) for pk, mode, at in batch]
        judgement.objects.using(alias).bulk_create(waiting, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0035_skill")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop, elidable=True)]
