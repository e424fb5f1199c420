"""The nightly routine on both databases, with a real S3 server."""

import fcntl
import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.utils import translation

from batak_site.backups.bucket import Bucket, new_key
from game.operations.problems import ProblemError
from tests.bench.waiting import free_port, wait_for
from tests.support import bucket
from tests.support.commands import manage

OLD = "batak-2020-01-01-040000.zip"
NIGHTLY = {"BATAK_BACKUP_DAYS": "14"}


@pytest.fixture(scope="module", autouse=True)
def s3():
    """From the first test on, since for its first 15 s it keeps an upload waiting."""
    with bucket.s3_server() as client:
        yield client


@pytest.fixture
def off_site(s3, request):
    return {
        "BUCKET": f"{s3.meta.endpoint_url}/{bucket.BUCKET}/{request.function.__name__}/",
        "REGION": "",
        "ACCESS_KEY_ID": bucket.ACCESS_KEY_ID,
        "SECRET_ACCESS_KEY": bucket.SECRET_ACCESS_KEY,
        "KEY": new_key(),
    }


def backups(site):
    return sorted(site.log.parent.glob("backups/*.zip"))


def problems(env, *checks):
    said = json.loads(manage("doctor", "--json", *checks, **env).stdout)
    return {each["id"]: each["text"] for each in said["problems"]}


@pytest.mark.parametrize("services", [False, True], ids=["embedded", "services"])
def test_a_site_catches_up_by_itself(start_site, services):
    jumping = {"DJANGO_SETTINGS_MODULE": "tests.support.jumping_settings"}
    site = start_site(1, services=services, **NIGHTLY, **jumping)
    old = site.log.parent / "backups" / OLD
    old.parent.mkdir()
    old.touch()
    (site.log.parent / "clock").write_text("301")
    wait_for(lambda: not old.exists(), "the backup, after which the old one may go", timeout=300)
    [made] = backups(site)
    assert "unproved" not in made.name
    site.kill()
    assert not (old.parent / ".scratch").exists()
    if services:
        with psycopg.connect(site.env["DATABASE_URL"]) as server:
            scratches = "SELECT FROM pg_database WHERE datname LIKE 'batak_scratch%'"
            assert server.execute(scratches).fetchall() == []


@pytest.fixture
def stopped(embedded_original, tmp_path):
    """The environment of a site with members, which does not run."""
    return embedded_original.copy(tmp_path / "data") | NIGHTLY


def test_a_lost_disk_is_restored_from_the_bucket(stopped, s3, off_site, tmp_path):
    env = {f"BATAK_BACKUP_{name}": value for name, value in off_site.items()}
    folder = off_site["BUCKET"].split("/")[-2]
    s3.put_object(Bucket=bucket.BUCKET, Key=f"{folder}/{OLD}.age", Body=b"old")
    done = manage("backup", **stopped | env)
    assert (done.returncode, done.stderr) == (0, "")
    [copy] = s3.list_objects_v2(Bucket=bucket.BUCKET, Prefix=folder)["Contents"]
    sealed = s3.get_object(Bucket=bucket.BUCKET, Key=copy["Key"])["Body"].read()
    assert sealed.startswith(b"age-encryption.org/v1")
    assert b"manifest.json" not in sealed

    new = env | {"BATAK_DATA_DIR": str(tmp_path / "new"), "SECRET_KEY": "of the new machine"}
    wrong = manage("restore", "--from-bucket", **new | {"BATAK_BACKUP_KEY": new_key()})
    assert (wrong.returncode, "another BATAK_BACKUP_KEY" in wrong.stderr) == (1, True), wrong.stderr
    restored = manage("restore", "--from-bucket", **new)
    assert (restored.returncode, "All accounts sum to zero" in restored.stdout) == (0, True)
    assert str(tmp_path / "new/secret_key") in restored.stderr
    assert (tmp_path / "new/secret_key").read_text() == stopped["SECRET_KEY"]


def test_wrong_books_fail_the_proof_and_the_last_good_backup_stays(stopped, tmp_path):
    (folder := tmp_path / "data/backups").mkdir()
    (folder / OLD).touch()
    with closing(sqlite3.connect(tmp_path / "data/batak.sqlite3")) as database, database:
        database.execute("UPDATE ledger_account SET balance = balance + 1 WHERE balance > 0")
    done = manage("backup", **stopped | {"BATAK_OPERATOR_EMAIL": "kulup@batak.example"})
    assert done.returncode == 1
    assert done.stdout.count("To: kulup@batak.example") == 1  # On loopback, mail is printed.
    old, new = sorted(each.name for each in folder.glob("*.zip"))
    assert (old, new.endswith("-unproved.zip")) == (OLD, True)
    assert "The books are wrong" in problems(stopped, "backup_proof")["backup_proof"]


def test_two_never_run_at_once(stopped, tmp_path):
    (folder := tmp_path / "data/backups").mkdir()
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "Another backup is under way" in manage("backup", **stopped).stderr
    assert list(folder.glob("*.zip")) == []


def test_a_failed_backup_is_mailed(stopped, tmp_path):
    (tmp_path / "data/backups").write_text("a file in the folder's place")
    done = manage("backup", **stopped | {"BATAK_OPERATOR_EMAIL": "kulup@batak.example"})
    assert (done.returncode, "To: kulup@batak.example" in done.stdout) == (1, True)
    assert "The nightly backup stopped" in done.stderr


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("BUCKET", "{server}/yedkler", "There is no bucket at {server}/yedkler."),
        ("BUCKET", "http://127.0.0.1:{closed}/yedekler", "Could not connect"),
        ("BUCKET", "yedekler", "BATAK_BACKUP_BUCKET must look like"),
        ("ACCESS_KEY_ID", "other", "does not know BATAK_BACKUP_ACCESS_KEY_ID"),
        ("SECRET_ACCESS_KEY", "other", "refuses BATAK_BACKUP_SECRET_ACCESS_KEY"),
        ("KEY", "parola", "BATAK_BACKUP_KEY is not a key"),
        ("KEY", "", "set BATAK_BACKUP_KEY"),
    ],
)
def test_each_wrong_setting_of_the_bucket_is_named(s3, off_site, settings, setting, value, words):
    settings.OFF_SITE, places = off_site, {"server": s3.meta.endpoint_url, "closed": free_port()}
    Bucket().try_out()
    settings.OFF_SITE = off_site | {setting: value.format(**places)}
    with pytest.raises(ProblemError) as problem:
        Bucket().try_out()
    with translation.override("en"):
        assert words.format(**places) in str(problem.value)
