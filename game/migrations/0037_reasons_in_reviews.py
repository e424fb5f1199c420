"""A migration cannot search, so it marks the reviews that a worker will add reasons to."""

from typing import Any

from django.db import migrations, models


def mark(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("game", "Review").objects.using(schema_editor.connection.alias)
    reviews.update(lacks_reasons=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0036_old_matches_wait_for_the_judge")]

    operations = [
        migrations.AddField(
            model_name="review", name="lacks_reasons", field=models.BooleanField(default=False)
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("lacks_reasons", True)),
                fields=["id"],
                name="reviews_to_explain",
            ),
        ),
        migrations.RunPython(mark, migrations.RunPython.noop, elidable=True),
    ]
