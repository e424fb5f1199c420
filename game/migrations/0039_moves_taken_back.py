from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0038_finished_lessons"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="took_back",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
