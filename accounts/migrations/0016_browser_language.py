from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0015_deeds_about_rings"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="browser_language",
            field=models.CharField(default="tr", editable=False, max_length=10),
        ),
    ]
