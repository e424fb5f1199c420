from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0024_kept_seats_and_unwatched_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="former_key",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evening",
            name="counts",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ends_early",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="notice_deleted",
            field=models.BooleanField(default=False),
        ),
    ]
