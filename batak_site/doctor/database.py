"""Whether the checks that read the database can run. The rest must work before there is one."""

from pathlib import Path

import psycopg
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from game.operations.problems import Problem


def problem() -> Problem | None:
    name = connection.settings_dict["NAME"]
    try:
        if connection.vendor != "sqlite":  # Not through the pool, which would wait and hide why.
            psycopg.connect(**connection.get_connection_params()).close()
        elif not Path(name).is_file():  # SQLite would make it.
            text = f"There is no database at {name}. Check BATAK_DATA_DIR, or start the site."
            return Problem("database", text)
        loader = MigrationLoader(connection)
    except (psycopg.Error, DatabaseError) as error:
        setting = "BATAK_DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        return Problem("database", f"The database cannot be used. Check {setting}: {error}")
    if loader.graph.nodes.keys() - loader.applied_migrations.keys():
        return Problem("database", "The database is not up to date. Run `batak migrate`.")
    return None
