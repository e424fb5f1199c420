"""New names in the code. Every table and column keeps its own."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0027_burials_are_one_decision")]

    operations = [
        migrations.AlterModelTable("day", "game_day"),
        migrations.RenameModel("Day", "DayStatistics"),
        migrations.AlterModelOptions("daystatistics", {"verbose_name_plural": "day statistics"}),
        migrations.AlterModelTable("pulse", "game_pulse"),
        migrations.RenameModel("Pulse", "Uptime"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("table", "occasion", "competition"),
                migrations.AlterField(
                    "table",
                    "competition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("daily", "Daily match"),
                            ("challenge", "Challenge"),
                            ("tournament", "Tournament"),
                        ],
                        max_length=10,
                        db_column="occasion",
                    ),
                ),
                migrations.RenameField("table", "occasion_url", "competition_url"),
                migrations.AlterField(
                    "table",
                    "competition_url",
                    models.CharField(blank=True, max_length=100, db_column="occasion_url"),
                ),
                migrations.RenameField("notice", "calls_until", "alert_until"),
                migrations.AlterField(
                    "notice",
                    "alert_until",
                    models.DateTimeField(null=True, db_column="calls_until"),
                ),
            ]
        ),
    ]
