from typing import Any

from django.db import migrations


def copy_kinds(apps: Any, schema_editor: Any) -> None:
    for kind in ("private", "practice"):
        apps.get_model("game", "Player").objects.filter(match__table__kind=kind).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("game", "0002_stakes_and_results")]

    operations = [migrations.RunPython(copy_kinds, migrations.RunPython.noop, elidable=True)]
