import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_repair_names_and_addresses"),
    ]

    operations = [
        pgtrigger.migrations.AddTrigger(
            model_name="staffaction",
            trigger=pgtrigger.compiler.Trigger(
                name="never_emptied",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot empty %', TG_TABLE_NAME;",
                    hash="6374cb5ad132ffb880afb806e9d8c5905edc467c",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_never_emptied_1dcbe",
                    table="accounts_staffaction",
                    when="BEFORE",
                ),
            ),
        ),
    ]
