from typing import Any

from django.db import migrations

WELCOME = 2_500


def open_wallets(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("ledger", "Account").objects
    for member in apps.get_model("accounts", "Member").objects.iterator():
        site, _ = accounts.get_or_create(name="site")
        site.balance -= WELCOME
        site.save()
        wallet = accounts.create(name=f"wallet:{member.pk}", member=member, balance=WELCOME)
        transfer = apps.get_model("ledger", "Transfer").objects.create(
            name=f"welcome:{wallet.name}", cause="welcome"
        )
        transfer.entries.create(account=wallet, amount=WELCOME, balance=wallet.balance)
        transfer.entries.create(account=site, amount=-WELCOME, balance=site.balance)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]

    operations = [migrations.RunPython(open_wallets, migrations.RunPython.noop, elidable=True)]
