from django.db import migrations, models

import accounts.avatars


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="avatar",
            field=models.CharField(
                choices=[
                    ("tea", "Glass of tea"),
                    ("coffee", "Turkish coffee"),
                    ("cat", "Street cat"),
                    ("gull", "Seagull"),
                    ("ferry", "Ferry"),
                    ("tower", "Galata Tower"),
                    ("tulip", "Tulip"),
                    ("pomegranate", "Pomegranate"),
                    ("bead", "Evil eye bead"),
                    ("dice", "Dice"),
                    ("fish", "Anchovy"),
                    ("balloon", "Balloon"),
                ],
                default=accounts.avatars.any_avatar,
                max_length=20,
                verbose_name="Avatar",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="language",
            field=models.CharField(
                blank=True,
                choices=[("tr", "Türkçe"), ("en", "English")],
                max_length=10,
                verbose_name="Language",
            ),
        ),
    ]
