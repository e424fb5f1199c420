import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_programs"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="LegalText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "page",
                    models.CharField(
                        choices=[("terms", "Terms"), ("privacy", "Privacy")], max_length=10
                    ),
                ),
                (
                    "language",
                    models.CharField(choices=[("tr", "Türkçe"), ("en", "English")], max_length=10),
                ),
                ("text", models.TextField(max_length=50000)),
                ("changed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                (
                    "name",
                    models.CharField(
                        default="Batak", max_length=30, verbose_name="The site's name"
                    ),
                ),
                (
                    "operator_name",
                    models.CharField(blank=True, max_length=100, verbose_name="Who runs it"),
                ),
                (
                    "operator_address",
                    models.CharField(blank=True, max_length=300, verbose_name="Postal address"),
                ),
                (
                    "operator_email",
                    models.EmailField(
                        blank=True, max_length=254, verbose_name="E-mail address for contact"
                    ),
                ),
                (
                    "announcement_tr",
                    models.CharField(blank=True, max_length=200, verbose_name="In Turkish"),
                ),
                (
                    "announcement_en",
                    models.CharField(blank=True, max_length=200, verbose_name="In English"),
                ),
                ("paused_at", models.DateTimeField(null=True)),
                ("backed_up_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.AddField(
            model_name="letter",
            name="posted_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="staffaction",
            name="deed",
            field=models.CharField(
                choices=[
                    ("dismiss", "Dismissed a report"),
                    ("reopen", "Reopened a report"),
                    ("delete", "Deleted a message"),
                    ("restore", "Restored a message"),
                    ("warn", "Gave a warning"),
                    ("mute", "Gave a chat ban"),
                    ("ban", "Gave a ban"),
                    ("lift", "Lifted a sanction"),
                    ("rename", "Took a name away"),
                    ("grant", "Granted an appeal"),
                    ("reject", "Rejected an appeal"),
                    ("list_word", "Added a word to the filter"),
                    ("unlist_word", "Took a word off the filter"),
                    ("adjust", "Adjusted a wallet"),
                    ("cancel", "Cancelled a match"),
                    ("rights", "Changed a member's rights"),
                    ("describe_site", "Changed the site's name or contact"),
                    ("legal_text", "Changed a legal text"),
                    ("announce", "Made an announcement"),
                    ("unannounce", "Took the announcement down"),
                    ("pause", "Paused new matches"),
                    ("resume", "Ended the pause"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(fields=["date_joined"], name="members_by_day"),
        ),
        migrations.AddConstraint(
            model_name="legaltext",
            constraint=models.UniqueConstraint(fields=("page", "language"), name="one_legal_text"),
        ),
        migrations.AddConstraint(
            model_name="sitesettings",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site"),
        ),
    ]
