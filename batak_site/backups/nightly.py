"""The night's routine: make a backup, prove it, copy it off the machine, and prune."""

import fcntl
import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.actions.site import note_backup
from batak_site.backups import retention, scratch
from batak_site.backups.bucket import Bucket
from batak_site.backups.schedule import ANOTHER_IS_RUNNING
from batak_site.backups.site import back_up
from game.operations import problems
from game.operations.actions import note_finding
from game.operations.problems import ProblemError

logger = logging.getLogger(__name__)

# At the worst moment there are a backup, its plain copy and its encrypted copy.
COPIES_AT_ONCE = 3
LEFT_FOR_THE_TABLES = 100_000_000  # bytes
_LOCK = int.from_bytes(b"backup")

# The operator is mailed once for each of these.
_FAILURES = {
    "backups": gettext_noop("The nightly backup failed"),
    "backup_proof": gettext_noop("The nightly backup did not pass its trial restore and audit"),
    "bucket": gettext_noop("The nightly backup was not copied to the bucket"),
}


def run() -> Path:
    """A backup that fails its proof is kept and copied too: it may be all that there is."""
    folder, failures = settings.DATA_DIR / "backups", list[str]()
    with ExitStack() as held:
        with _step("backups", failures):
            folder.mkdir(mode=0o700, exist_ok=True)
            held.enter_context(_alone(folder))
            _prune(folder)  # First too, since it may make the room.
            _require_room(folder)
            backup = folder / retention.new_name(retention.UNPROVED)
            back_up(backup)
        if failures:
            raise CommandError(failures[0])
        with _step("backup_proof", failures):
            scratch.prove(backup)
            backup = backup.rename(backup.with_stem(backup.stem.removesuffix(retention.UNPROVED)))
        if problems.has_bucket():
            with _step("bucket", failures), scratch.folder(folder) as room:
                Bucket().send(backup, room)
        _prune(folder)
        with suppress(DatabaseError):  # Only now, so that a run which is cut short is still owed.
            note_backup()
            note_finding("backups", None)
    if failures:
        raise CommandError("\n".join([f"Backed up to {backup}, but:", *failures]))
    return backup


@contextmanager
def _step(check: str, failures: list[str]) -> Iterator[None]:
    problem = None
    try:
        yield
    except AlreadyRunningError:
        raise CommandError("Another backup is under way.", returncode=ANOTHER_IS_RUNNING) from None
    except ProblemError as error:
        problem = error
    except (CommandError, OSError, DatabaseError, psycopg.Error) as error:
        problem = ProblemError(
            _("The nightly backup stopped: {error} Mend that, and run `batak backup`."),
            error=f"{str(error).strip().rstrip('.')}.",
        )
    if problem:
        failures.append(str(problem))
        logger.error(_FAILURES[check], extra={"advice": problems.WHERE_TO_LOOK})
    if problem or check != "backups":
        with suppress(DatabaseError):
            note_finding(check, problem and problem.text)


class AlreadyRunningError(Exception):
    pass


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    """Either lock ends with the process. PostgreSQL's keeps out the site's other machines too."""
    if connection.vendor == "sqlite":
        with (folder / ".lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise AlreadyRunningError from None
            yield
    else:
        with psycopg.connect(**connection.get_connection_params()) as direct:
            direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            attempt = direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [_LOCK])
            if attempt.fetchone() != (True,):
                raise AlreadyRunningError
            yield


def _prune(folder: Path) -> None:
    for name in retention.expired(each.name for each in folder.iterdir()):
        (folder / name).unlink()


def _require_room(folder: Path) -> None:
    """A backup that filled the disk would stop every table."""
    if connection.vendor == "sqlite":
        size = Path(connection.settings_dict["NAME"]).stat().st_size
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            [size] = cursor.fetchone()
    if (short := COPIES_AT_ONCE * size + LEFT_FOR_THE_TABLES - shutil.disk_usage(folder).free) > 0:
        raise ProblemError(
            _("There is no room for a backup. Free {megabytes} MB on the disk of {folder}."),
            megabytes=short // 1_000_000 + 1,
            folder=folder,
        )
