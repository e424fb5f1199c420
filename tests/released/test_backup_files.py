"""A backup file that a release wrote is restored by today's code."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.released import answers
from tests.support import servers
from tests.support.commands import manage

RELEASE = Path(__file__).parent / "a8f9310"
MATCHES = "SELECT code, result_json FROM game_match WHERE finished_at IS NOT NULL"


def restore(vendor, folder, **env):
    done = manage("restore", RELEASE / f"backup-{vendor}.zip", BATAK_DATA_DIR=str(folder), **env)
    assert (done.returncode, done.stderr) == (0, "")
    assert "All accounts sum to zero" in done.stdout
    assert (folder / "secret_key").read_text() == answers.SECRET_KEY


def stored_results():
    columns, *rows = json.loads((RELEASE / "database.json").read_bytes())["game.Match"]
    matches = (dict(zip(columns, row, strict=True)) for row in rows)
    return {match["code"]: match["result_json"] for match in matches if match["finished_at"]}


def test_a_backup_of_sqlite(tmp_path):
    restore("sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "batak.sqlite3")) as restored:
        assert dict(restored.execute(MATCHES)) == stored_results()


def test_a_backup_of_postgresql(tmp_path):
    if missing := servers.missing_programs():
        pytest.skip(f"This needs servers, and these are not installed: {missing}.")
    with servers.throwaway_servers() as running:
        url = running.urls["DATABASE_URL"]
        restore("postgresql", tmp_path, DATABASE_URL=url)
        with psycopg.connect(url) as restored:
            assert dict(restored.execute(MATCHES).fetchall()) == stored_results()
