from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_words_in_plain_letters"),
    ]

    operations = [
        migrations.AlterField(
            model_name="sanction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("delete", "Message deleted"),
                    ("warn", "Warning"),
                    ("mute", "Chat ban"),
                    ("ban", "Ban"),
                ],
                max_length=10,
            ),
        ),
    ]
