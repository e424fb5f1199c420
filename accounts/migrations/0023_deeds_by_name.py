from django.db import migrations, models

import accounts.models.staff_log


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0022_evenings_and_lists"),
    ]

    operations = [
        migrations.AlterField(
            model_name="staffaction",
            name="deed",
            field=models.CharField(choices=accounts.models.staff_log.deeds, max_length=20),
        ),
    ]
