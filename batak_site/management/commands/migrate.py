from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from batak_site import data_folder


class Command(migrate.Command):
    """SQLite makes its file, but not the folder around it."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if connection.vendor == "sqlite":
            data_folder.make(settings.DATA_DIR)
        return super().execute(*args, **options)
