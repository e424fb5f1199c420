from typing import Any

from django.db import migrations, models

import game.wording.games


def gather_options(apps: Any, schema_editor: Any) -> None:
    """Every table had both columns and a speed, of which its game heeded only its own."""
    tables = apps.get_model("game", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(mode="ihaleli").update(speed="")
    tables.filter(mode="ihaleli", break_trumps=False).update(options={"break_trumps": False})
    tables.exclude(mode="ihaleli").filter(speed="normal").update(speed="")
    tables.exclude(mode="ihaleli").filter(strict=True).update(options={"strict": True})


class Migration(migrations.Migration):
    dependencies = [("game", "0010_stored_results")]

    operations = [
        migrations.AddField(
            model_name="table", name="options", field=models.JSONField(blank=True, default=dict)
        ),
        migrations.AlterField(
            model_name="table",
            name="mode",
            field=models.CharField(
                choices=game.wording.games.modes,
                default="ihaleli",
                max_length=20,
                verbose_name="Game",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="speed",
            field=models.CharField(
                blank=True,
                choices=[
                    ("long", "Unhurried"),
                    ("calm", "Calm"),
                    ("normal", "Normal"),
                    ("fast", "Fast"),
                ],
                max_length=10,
                verbose_name="Speed",
            ),
        ),
        migrations.RunPython(gather_options),
    ]
