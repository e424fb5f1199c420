"""An upgrade that is killed, and one that takes long."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.commands import bare_environment, manage
from tests.support.site import ROOT

# Runs what a site runs as it starts, with a change to the moment that the clubs are recorded.
UPGRADE = """
import os, sys, django
django.setup()
from django.db.migrations.recorder import MigrationRecorder
from batak_site.management.commands import migrate
from batak_site.running import preflight

def record(self, app, name, original=MigrationRecorder.record_applied):
    if name == "0022_clubs":
        {}
    original(self, app, name)

MigrationRecorder.record_applied = record
migrate.REPORT_EVERY = 0.05
preflight.migrate()
"""


@pytest.fixture(scope="module")
def before_clubs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    assert manage("migrate", "game", "0021", BATAK_DATA_DIR=str(folder)).returncode == 0
    return folder


@pytest.fixture
def folder(before_clubs, tmp_path):
    return shutil.copytree(before_clubs, tmp_path / "data")


def upgrading(folder, at_the_clubs):
    env = bare_environment(BATAK_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="batak_site.settings")
    command = [sys.executable, "-c", UPGRADE.format(at_the_clubs)]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **pipes)


def ask(folder, query):
    with closing(sqlite3.connect(folder / "batak.sqlite3")) as database, database:
        return database.execute(query).fetchall()


def test_a_long_migration_reports_and_when_killed_leaves_no_half(folder):
    with upgrading(folder, "sys.stdin.read()") as upgrade:
        assert any("Applying game.0022_clubs" in line for line in upgrade.stdout)
        assert any("still at work" in line for line in upgrade.stdout)
        upgrade.kill()
    with upgrading(folder, "os.kill(os.getpid(), 9)") as upgrade:
        upgrade.communicate()
    assert upgrade.returncode == -9
    assert not ask(folder, "SELECT 1 FROM sqlite_master WHERE name = 'game_club'")
    assert manage("migrate", BATAK_DATA_DIR=str(folder)).returncode == 0


def test_a_migration_that_an_earlier_version_left_unrecorded_is_recorded(folder):
    assert manage("migrate", "game", "0022", BATAK_DATA_DIR=str(folder)).returncode == 0
    ask(folder, "DELETE FROM django_migrations WHERE name = '0022_clubs'")
    assert "0022_clubs" in manage("migrate", "--plan", BATAK_DATA_DIR=str(folder)).stdout
    done = manage("migrate", BATAK_DATA_DIR=str(folder))
    assert (done.returncode, done.stderr) == (0, "")
    assert "Applying game.0023" in done.stdout
