"""A backup that is killed or runs out of room, and one that meets another PostgreSQL."""

import os
import resource
import shutil
import subprocess
import sys
import zipfile

import psycopg
import pytest

from batak_site.backups import drafts
from tests.bench.servers import missing_programs, throwaway_servers
from tests.support import migrated
from tests.support.commands import bare_environment, manage
from tests.support.site import ROOT

KILLED_AT = """
import os, shutil, zipfile
from batak_site.__main__ import main
{} = lambda *arguments: os.kill(os.getpid(), 9)
main()
"""
ROWS = "SET nothing = 1;\nCREATE SCHEMA x; public.gin_trgm_ops\n\\.\n"


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    env = {"BATAK_DATA_DIR": str(folder := tmp_path_factory.mktemp("data"))}
    migrated.copy_to_sqlite(folder / "batak.sqlite3")
    assert manage("migrate", **env).returncode == 0
    return env


@pytest.fixture(scope="module")
def server():
    if missing := missing_programs():
        pytest.skip(f"Not installed: {missing}.")
    with throwaway_servers() as servers:
        run(servers.postgresql.url, "CREATE ROLE tenant LOGIN")
        yield servers.postgresql


@pytest.fixture(scope="module")
def hosted(server, tmp_path_factory):
    """As at a provider, whose own are the extensions, and a schema for them."""
    env = {"BATAK_DATA_DIR": str(tmp_path_factory.mktemp("data"))}
    env["DATABASE_URL"] = new_database(
        server,
        "hosted",
        "CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO tenant",
        "CREATE EXTENSION pg_trgm; CREATE EXTENSION pg_buffercache SCHEMA extensions",
    )
    assert manage("migrate", **env).returncode == 0
    run(env["DATABASE_URL"], "CREATE TABLE notes (line text)")
    with psycopg.connect(env["DATABASE_URL"]) as database:
        database.cursor().executemany("INSERT INTO notes VALUES (%s)", zip(ROWS.splitlines()))
    return env


@pytest.fixture(params=["embedded", "hosted"])
def site(request):
    return request.getfixturevalue(request.param)


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as database:
        for statement in statements:
            database.execute(statement)


def new_database(server, name, *providers_statements):
    run(server.url, f"CREATE DATABASE {name} OWNER tenant")
    url = f"{server.url.rpartition('/')[0]}/{name}"
    run(url, *providers_statements)
    return url.replace("batak@", "tenant@")


def client_of_version(version, folder):
    """The installed programs, which claim that version and write a setting of its own."""
    setting = "s/^SET lock_timeout = 0;/&\\nSET transaction_timeout = 0;\\nSET newer = 0;/"
    for program, then in {"pg_dump": "", "pg_restore": f"| sed '{setting}'"}.items():
        (folder / program).write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && exec echo "{program} (PostgreSQL) {version}.1"\n'
            f'{shutil.which(program)} "$@" {then}\n'
        )
        (folder / program).chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


@pytest.mark.parametrize("step", ["shutil.copyfileobj", "zipfile.ZipFile.write"])
def test_a_killed_backup_leaves_nothing(site, tmp_path, step):
    command = [sys.executable, "-c", KILLED_AT.format(step), "backup", tmp_path]
    assert subprocess.call(command, cwd=ROOT, env=bare_environment(**site)) == -9
    assert list(tmp_path.iterdir()) == []


def test_without_nameless_files_only_what_a_dead_command_left_is_swept(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    for folder, name in {".batak-leftover": "database", ".batak-somebody": "notes"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).touch()
    with drafts.new_file(tmp_path / "site.zip") as file:
        file.write(b"whole")
        drafts.sweep(tmp_path)
    assert sorted(each.name for each in tmp_path.iterdir()) == [".batak-somebody", "site.zip"]
    assert (tmp_path / "site.zip").read_bytes() == b"whole"
    assert (tmp_path / "site.zip").stat().st_mode & 0o777 == 0o600


def test_a_target_without_room_is_named_and_the_database_is_not(site, tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "backup", tmp_path / "site.zip"],
        env=bare_environment(**site, PYTHONDONTWRITEBYTECODE="1"),
        # Room for SQLite's shared memory beside the live database, and for no backup.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (32 * 1024,) * 2),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert done.stderr.startswith(f"CommandError: Cannot write {tmp_path / 'site.zip'}: ")
    assert list(tmp_path.iterdir()) == []


def test_a_newer_clients_backup_is_restored_beside_a_providers_things(server, hosted, tmp_path):
    archive, newer = tmp_path / "site.zip", client_of_version(18, tmp_path)
    assert manage("backup", archive, **hosted, **newer).returncode == 0
    url = new_database(
        server,
        "moved",
        "CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO tenant",
        "CREATE EXTENSION pg_trgm SCHEMA extensions",
        "CREATE TABLE providers (); ALTER EXTENSION pg_trgm ADD TABLE providers",
    )
    done = manage("restore", archive, **hosted | {"DATABASE_URL": url}, **newer)
    assert (done.returncode, done.stderr) == (0, "")
    with psycopg.connect(url) as restored:
        assert restored.execute("SELECT FROM pg_indexes WHERE indexname = 'chat_words'").rowcount
        assert restored.execute("TABLE notes").fetchall() == list(zip(ROWS.splitlines()))


@pytest.mark.parametrize("version", [13, 99])
def test_a_backup_that_may_not_be_restored_is_not_made(hosted, tmp_path, version):
    done = manage("backup", tmp_path / "site.zip", **hosted, **client_of_version(version, tmp_path))
    assert (done.returncode, "Install postgresql-client-" in done.stderr) == (1, True)
    assert not (tmp_path / "site.zip").exists()


def test_a_dump_that_ends_early_restores_nothing(server, hosted, tmp_path):
    manage("backup", tmp_path / "whole.zip", **hosted)
    with (
        zipfile.ZipFile(tmp_path / "whole.zip") as whole,
        zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut,
    ):
        cut.writestr("manifest.json", whole.read("manifest.json"))
        cut.writestr("database", whole.read("database")[:-100])
    url = new_database(server, "cut")
    done = manage("restore", tmp_path / "cut.zip", **hosted | {"DATABASE_URL": url})
    assert (done.returncode, "pg_restore failed" in done.stderr) == (1, True)
    with psycopg.connect(url) as restored:
        assert not restored.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount
