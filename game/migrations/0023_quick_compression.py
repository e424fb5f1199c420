"""PostgreSQL compresses a match's state at every move, and its default method is slow."""

from typing import Any

from django.db import migrations

HAS_LZ4 = (
    "SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
)


def use_lz4(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        with schema_editor.connection.cursor() as cursor:
            cursor.execute(HAS_LZ4)
            if cursor.rowcount:
                cursor.execute("ALTER TABLE game_match ALTER state_json SET COMPRESSION lz4")


class Migration(migrations.Migration):
    dependencies = [("game", "0022_clubs")]

    operations = [migrations.RunPython(use_lz4, migrations.RunPython.noop)]
