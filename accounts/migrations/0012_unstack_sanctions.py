"""Of a member's running mutes, and of their bans, the longest absorbs the others.

Who gave each sanction is copied from the staff log, for its appeal.
"""

import re

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F, Q
from django.utils import timezone


def mend(apps: StateApps, schema_editor: object) -> None:
    sanctions = apps.get_model("accounts", "Sanction").objects
    unexpired = Q(until=None) | Q(until__gt=timezone.now())
    running = sanctions.filter(unexpired, kind__in=("mute", "ban"), lifted_at=None)
    longest_first = running.order_by(F("until").desc(nulls_first=True), "pk")
    seen = set()
    for pk, member_id, kind in list(longest_first.values_list("pk", "member", "kind")):
        if (member_id, kind) in seen:
            sanctions.filter(pk=pk).update(is_absorbed=True)
        seen.add((member_id, kind))

    deeds = apps.get_model("accounts", "StaffAction").objects
    given = deeds.filter(deed__in=("warn", "mute", "ban"))
    for staff_id, detail in list(given.values_list("staff", "detail")):
        if number := re.match("#([0-9]+)", detail):
            sanctions.filter(pk=number[1]).update(given_by=staff_id)


class Migration(migrations.Migration):
    dependencies = (("accounts", "0011_former_members"),)

    operations = (migrations.RunPython(mend, migrations.RunPython.noop),)
