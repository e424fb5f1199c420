import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="match",
            options={
                "permissions": (("cancel_match", "Can cancel a match"),),
                "verbose_name_plural": "matches",
            },
        ),
        migrations.AddField(
            model_name="match",
            name="cancelled_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="contracts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="contracts_made",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="forfeited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="gold",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[("public", "Public"), ("private", "Private"), ("practice", "Solo")],
                default="public",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="place",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="points",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="quit_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="stake",
            field=models.PositiveIntegerField(default=0, verbose_name="Stake"),
        ),
        migrations.AlterField(
            model_name="player",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="played",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["member", "id"], name="career"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("quit_at__isnull", False)),
                fields=["member", "quit_at"],
                name="quits",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("stake", 0), models.Q(("kind", "practice"), _negated=True), _connector="OR"
                ),
                name="practice_is_free",
            ),
        ),
    ]
