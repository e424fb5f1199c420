"""New fields, and new names in the code. Every table and column keeps its own."""

from django.db import migrations, models

COMPETITIONS = [("daily", "Daily match"), ("challenge", "Challenge"), ("tournament", "Tournament")]
SPEEDS = [("long", "Unhurried"), ("calm", "Calm"), ("normal", "Normal"), ("fast", "Fast")]


class Migration(migrations.Migration):
    dependencies = [("game", "0023_quick_compression")]

    operations = [
        migrations.AddField("match", "unwatched", models.BooleanField(default=False)),
        migrations.AddField("seat", "kept_until", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("entrant", "former_key", models.PositiveBigIntegerField(null=True)),
        migrations.AddField("evening", "counts", models.BooleanField(default=True)),
        migrations.AddField("tournament", "ends_early", models.BooleanField(default=False)),
        migrations.AddField("tournament", "notice_deleted", models.BooleanField(default=False)),
        migrations.AlterField(
            "tournament",
            "speed",
            models.CharField("Speed", blank=True, choices=SPEEDS, max_length=10),
        ),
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
                        blank=True, choices=COMPETITIONS, max_length=10, db_column="occasion"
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
