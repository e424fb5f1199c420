from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0031_findings"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="waits_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
