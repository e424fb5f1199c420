from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0016_browser_language"),
    ]

    operations = [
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
                    ("investigate", "Opened a report about a ring"),
                    ("off_boards", "Took a member off the boards"),
                    ("on_boards", "Put a member back on the boards"),
                    ("reclaim", "Took back a cheat's gains"),
                    ("repay", "Repaid a cheat's victim"),
                    ("list_word", "Added a word to the filter"),
                    ("unlist_word", "Took a word off the filter"),
                    ("adjust", "Adjusted a wallet"),
                    ("cancel", "Cancelled a match"),
                    ("rights", "Changed a member's rights"),
                    ("reset_link", "Handed out a link to reset a password"),
                    ("password", "Set a member's password"),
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
    ]
