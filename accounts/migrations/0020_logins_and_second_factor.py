from datetime import timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.utils import timezone


def list_logins(apps: StateApps, schema_editor: object) -> None:
    """So that members can end the logins that they already have. Their browsers are not known."""
    logins = apps.get_model("usersessions", "UserSession")
    members = apps.get_model("accounts", "Member").objects.exclude(is_guest=True, wanted_name="")
    keys = {str(key) for key in members.values_list("pk", flat=True)}
    live = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    rows = []
    for session in live.iterator():
        if (member := SessionStore().decode(session.session_data).get(SESSION_KEY)) in keys:
            saved_at = session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
            times = dict.fromkeys(("created_at", "last_seen_at"), min(saved_at, timezone.now()))
            rows.append(logins(user_id=member, session_key=session.pk, ip="0.0.0.0", **times))
    logins.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0019_plain_names"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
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
                    ("second_factor", "Removed a member's second factor"),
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
        migrations.RunPython(list_logins, migrations.RunPython.noop),
    ]
