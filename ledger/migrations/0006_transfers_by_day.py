import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0005_reputations_from_history"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="made_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
    ]
