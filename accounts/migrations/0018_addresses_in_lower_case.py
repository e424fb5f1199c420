from typing import Any

from django.db import migrations
from django.db.models.functions import Lower


def lower_addresses(apps: Any, schema_editor: Any) -> None:
    """`createsuperuser` kept the capitals before the @, and takes only ASCII there."""
    members = apps.get_model("accounts", "Member").objects
    members.filter(email__regex="[A-Z]").update(email=Lower("email"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0017_deeds_about_passwords")]

    operations = [migrations.RunPython(lower_addresses, migrations.RunPython.noop)]
