import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="took_hints",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="occasion",
            field=models.CharField(
                blank=True,
                choices=[
                    ("daily", "Daily match"),
                    ("challenge", "Challenge"),
                    ("tournament", "Tournament"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="occasion_url",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.CreateModel(
            name="SharedDeals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secrets", models.JSONField(editable=False)),
                ("salts", models.JSONField(editable=False)),
                ("hidden_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "copied_from",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="game.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "shared deals",
            },
        ),
        migrations.AddField(
            model_name="table",
            name="deals",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="game.shareddeals",
            ),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.CharField(max_length=32)),
                ("move", models.CharField(max_length=10)),
                (
                    "deals",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="game.shareddeals",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("deals", "position"), name="one_answer")
                ],
            },
        ),
    ]
