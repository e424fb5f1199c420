from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0020_logins_and_second_factor"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="usual_mode",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="member",
            name="usual_stake",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
    ]
