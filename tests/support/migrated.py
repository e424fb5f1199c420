"""An empty database after every migration, kept between runs, since migrating takes seconds."""

import fcntl
import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.bench.servers import find
from tests.bench.site import Site

ROOT = Path(__file__).parents[2]
KEPT = ROOT / ".database_cache"


def copy_to_sqlite(path):
    shutil.copyfile(_kept("sqlite3", _migrate_sqlite), path)


def copy_to_postgresql(server_url, name):
    """Replaces the database of that name, and gives its URL."""

    def migrate(folder):
        url = new_database(server_url, name)
        Site(folder, 1, {"DATABASE_URL": url}).manage("migrate")
        _run("pg_dump", "--no-owner", "--file", folder / "dump", url)
        return folder / "dump"

    dump = _kept("sql", migrate)
    url = new_database(server_url, name)
    _run("psql", "-X", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", dump, url)
    return url


def new_database(server_url, name, template="template0"):
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"DROP DATABASE IF EXISTS {name}")
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


def _migrate_sqlite(folder):
    Site(folder, 1, None).manage("migrate")
    return folder / "batak.sqlite3"


def _kept(suffix, make):
    """Made again when a migration or a package changes, by the first worker that needs it."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(each.name.encode() + each.read_bytes() for each in sources))
    kept = KEPT / f"{digest.hexdigest()}.{suffix}"
    KEPT.mkdir(exist_ok=True)
    with (KEPT / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            for outdated in KEPT.glob(f"*.{suffix}"):
                outdated.unlink()
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                make(Path(folder)).rename(kept)
    return kept


def _run(program, *arguments):
    subprocess.run([find(program), *arguments], stdout=subprocess.DEVNULL, check=True)
