"""`backup` and `restore`, as an operator runs them."""

import json
import random
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.bench.servers import find
from tests.support import migrated
from tests.support.client import finished, play_one_move, start_match
from tests.support.commands import manage
from tests.support.site import Site


@pytest.mark.parametrize("services", [False, True], ids=["embedded", "services"])
def test_a_backup_made_during_play_balances_and_its_match_goes_on(start_site, tmp_path, services):
    site, archive, rng = start_site(5, services=services), tmp_path / "site.zip", random.Random(0)
    visitors, new = [site.visitor() for _ in range(4)], tmp_path / "new"
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        path, tabs = start_match(visitors, stack, stake=100, length=11)
        before = tabs[0].match["version"]
        backing_up = pool.submit(site.manage, "backup", str(archive))
        for _ in range(40):  # Short of the deal's end, so no clock has to run.
            if not backing_up.done():
                play_one_move(tabs, rng)
                site.visitor().post("/wallet/daily/")
        assert backing_up.result().startswith(f"Backed up to {archive}")
        assert not any(tab.refusals for tab in tabs)
    site.kill()
    assert archive.stat().st_mode & 0o777 == 0o600

    env = {"SECRET_KEY": site.env["SECRET_KEY"]}
    if services:
        old = site.env["DATABASE_URL"]
        subprocess.run([find("createdb"), "--maintenance-db", old, "restored"], check=True)
        env["DATABASE_URL"] = f"{old.rpartition('/')[0]}/restored"
    done = manage("restore", archive, BATAK_DATA_DIR=str(new), **env)
    assert (done.returncode, done.stderr) == (0, "")
    assert "All accounts sum to zero" in done.stdout

    with Site(new, 5, None, **env) as restored, ExitStack() as stack:
        for visitor in visitors:
            visitor.url = restored.url
        tabs = [stack.enter_context(visitor.connect(path)) for visitor in visitors]
        for tab in tabs:
            tab.until_dealt()
        assert tabs[0].match["version"] >= before
        play_one_move(tabs, rng)
        assert not finished(tabs)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A site that made its own key, and its backup."""
    folder, backups = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("backups")
    migrated.copy_to_sqlite(folder / "batak.sqlite3")
    manage("migrate", BATAK_DATA_DIR=str(folder))
    assert manage("backup", backups, BATAK_DATA_DIR=str(folder)).returncode == 0
    [archive] = backups.iterdir()
    return folder, archive


def test_a_generated_key_is_restored_and_another_is_warned_of(small, tmp_path):
    folder, archive = small
    assert manage("restore", archive, BATAK_DATA_DIR=str(tmp_path / "a")).stderr == ""
    assert (tmp_path / "a/secret_key").read_text() == (folder / "secret_key").read_text()
    other = manage("restore", archive, BATAK_DATA_DIR=str(tmp_path / "b"), SECRET_KEY="another")
    assert (other.returncode, "logged out" in other.stderr) == (0, True)


def test_nothing_is_overwritten(small):
    folder, archive = small
    before = archive.read_bytes()
    assert "exists already" in manage("backup", archive, BATAK_DATA_DIR=str(folder)).stderr
    assert "has a database" in manage("restore", archive, BATAK_DATA_DIR=str(folder)).stderr
    assert archive.read_bytes() == before


def test_a_mistyped_folder_leaves_nothing_behind(small, tmp_path):
    missing = manage("backup", tmp_path / "site.zip", BATAK_DATA_DIR=str(tmp_path / "typo"))
    assert "There is no database" in missing.stderr
    nowhere = manage("backup", tmp_path / "typo/site.zip", BATAK_DATA_DIR=str(small[0]))
    assert "Cannot write" in nowhere.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_or_newer_backup_restores_nothing(small, tmp_path):
    whole, data = small[1].read_bytes(), tmp_path / "data"
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "spoiled").write_bytes(whole[:2000] + bytes(50) + whole[2050:])
    with zipfile.ZipFile(small[1]) as old, zipfile.ZipFile(tmp_path / "newer", "w") as newer:
        manifest = json.loads(old.read("manifest.json"))
        manifest["migrations"].append(["game", "9999_future"])
        newer.writestr("manifest.json", json.dumps(manifest))
        newer.writestr("database", old.read("database"))
    for name, why in {"cut": "is damaged", "spoiled": "is damaged", "newer": "newer"}.items():
        done = manage("restore", tmp_path / name, BATAK_DATA_DIR=str(data))
        assert (done.returncode, why in done.stderr, list(data.iterdir())) == (1, True, [])
