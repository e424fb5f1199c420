from collections import Counter
from typing import Any

from django.db import migrations
from django.utils import timezone


def give_names_a_look(apps: Any, schema_editor: Any) -> None:
    """Members whose names look alike all keep them."""
    members = apps.get_model("accounts", "Member").objects
    holders: Counter[str] = Counter()
    for pk, key in list(members.order_by("pk").values_list("pk", "name_key")):
        look = key.translate(str.maketrans("l10", "iio")).replace("rn", "m").replace("vv", "w")
        members.filter(pk=pk).update(name_look=look, twin=holders[look])
        holders[look] += 1


def repaired(address: str) -> str:
    """`lower()` had made İ an i and a dot. No mailbox has an ı, though a domain may."""
    plain = address.lower().replace("\N{COMBINING DOT ABOVE}", "")
    visible = "".join(filter(str.isprintable, plain))
    mailbox, at, domain = visible.rpartition("@")
    return mailbox.replace("ı", "i") + at + domain


def repair_addresses(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("accounts", "Member").objects
    addresses = apps.get_model("account", "EmailAddress").objects

    for pk, email in list(members.values_list("pk", "email")):
        if (right := repaired(email)) != email:
            members.filter(pk=pk).update(email=right)

    for pk, email in list(addresses.values_list("pk", "email")):
        if (right := repaired(email)) == email:
            continue
        broken = addresses.get(pk=pk)
        if again := addresses.filter(user=broken.user_id, email=right).first():
            broken.primary |= again.primary
            broken.verified |= again.verified
            again.delete()
        # Where two accounts turn out to have one address, it stays with the one that spelled it so.
        broken.verified &= not addresses.filter(email=right, verified=True).exists()
        broken.email = right
        broken.save()

    # Asking for another address had taken an unconfirmed one away, and left the member with none.
    for only in list(addresses.filter(user__email="").order_by("-verified", "-pk")):
        if members.filter(pk=only.user_id, email="").update(email=only.email):
            addresses.filter(user=only.user_id).update(primary=False)
            addresses.filter(pk=only.pk).update(primary=True)

    waiting = addresses.filter(verified=False).values("user")
    members.filter(pk__in=waiting).update(address_asked_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_guests_and_letters"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(give_names_a_look, migrations.RunPython.noop),
        migrations.RunPython(repair_addresses, migrations.RunPython.noop),
    ]
