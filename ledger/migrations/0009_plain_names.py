"""New names in the code. Every table and column keeps its own."""

from django.db import migrations, models

MAY_HOLD = models.Q(balance__gte=0) | models.Q(name="site") | models.Q(is_house=True)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0008_every_rated_match_counts")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("account", "only_the_site_goes_negative"),
                migrations.RemoveIndex("account", "tills"),
                migrations.RenameField("account", "is_till", "is_house"),
                migrations.AlterField(
                    "account", "is_house", models.BooleanField(default=False, db_column="is_till")
                ),
                migrations.AddConstraint(
                    "account",
                    models.CheckConstraint(condition=MAY_HOLD, name="only_the_site_goes_negative"),
                ),
                migrations.AddIndex(
                    "account",
                    models.Index(
                        condition=models.Q(("is_house", True)), fields=["id"], name="tills"
                    ),
                ),
            ]
        ),
    ]
