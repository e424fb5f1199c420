import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0016_former_members"),
    ]

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("new_members", models.PositiveIntegerField()),
                ("new_guests", models.PositiveIntegerField()),
                ("players", models.PositiveIntegerField()),
                ("back_after_a_day", models.PositiveIntegerField()),
                ("back_after_a_week", models.PositiveIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("solo_matches", models.PositiveIntegerField()),
                ("free_waits", models.JSONField()),
                ("gold_waits", models.JSONField()),
                ("tables_given_up", models.PositiveIntegerField()),
                ("gold", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="waited",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="started_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
    ]
