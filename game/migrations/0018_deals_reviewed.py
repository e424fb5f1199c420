from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def count_whole_matches(apps: StateApps, schema_editor: object) -> None:
    """An older review is taken to cover every deal of its match."""
    match = apps.get_model("game", "Match").objects.filter(pk=OuterRef("match"))
    apps.get_model("game", "Review").objects.update(deals=Subquery(match.values("table__length")))


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0017_days"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="deals",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.RunPython(count_whole_matches, migrations.RunPython.noop),
    ]
