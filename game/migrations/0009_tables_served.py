from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0008_pulses"),
    ]

    operations = [
        migrations.AddField(
            model_name="pulse",
            name="tables",
            field=models.JSONField(default=list),
        ),
    ]
