from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0023_quick_compression"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="unwatched",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="kept_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
