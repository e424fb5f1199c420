"""SQLite has no such index, and reads the lines from the latest."""

from typing import Any

from django.db import migrations


def create_index(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        schema_editor.execute(
            "CREATE INDEX chat_words ON game_chatline USING gin (search_key gin_trgm_ops) "
            "WHERE member_id IS NOT NULL"
        )


def drop_index(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP INDEX IF EXISTS chat_words")


class Migration(migrations.Migration):
    dependencies = [("game", "0004_chat_and_reports")]

    operations = [migrations.RunPython(create_index, drop_index)]
