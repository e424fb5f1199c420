from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0006_transfers_by_day"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="account",
            name="only_the_site_goes_negative",
        ),
        migrations.AddField(
            model_name="account",
            name="is_till",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="account",
            index=models.Index(condition=models.Q(("is_till", True)), fields=["id"], name="tills"),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("balance__gte", 0), ("name", "site"), ("is_till", True), _connector="OR"
                ),
                name="only_the_site_goes_negative",
            ),
        ),
    ]
