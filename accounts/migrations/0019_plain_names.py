"""New names in the code. Every table and column keeps its own."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0018_addresses_in_lower_case")]

    operations = [
        migrations.AlterModelTable("letter", "accounts_letter"),
        migrations.RenameModel("Letter", "OutgoingEmail"),
        migrations.AlterModelTable("program", "accounts_program"),
        migrations.RenameModel("Program", "BotAccount"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("member", "is_program", "is_bot_account"),
                migrations.AlterField(
                    "member",
                    "is_bot_account",
                    models.BooleanField(default=False, editable=False, db_column="is_program"),
                ),
                migrations.AlterField(
                    "botaccount",
                    "member",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="bot_account",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                migrations.AlterField(
                    "botaccount",
                    "owner",
                    models.ForeignKey(
                        on_delete=models.PROTECT,
                        related_name="bot_accounts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ]
        ),
    ]
