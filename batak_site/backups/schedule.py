"""When the site backs itself up. It does so in another process, which shares no GIL with tables."""

import logging
import signal
import subprocess
import threading
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from batak_site.backups.retention import night_of
from batak_site.running import processes
from game.operations.actions import note_finding
from game.operations.models import Finding
from game.operations.problems import WHERE_TO_LOOK

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(hours=1)
LONGEST_RUN = timedelta(hours=6)
ANOTHER_IS_RUNNING = 75  # as an exit status: EX_TEMPFAIL

_running = threading.Lock()


def is_owed() -> bool:
    if not settings.BACKUP_DAYS:
        return False
    last, now = Finding.objects.filter(pk="backups").first(), timezone.now()
    return (
        last is None
        or night_of(last.checked_at) != night_of(now)
        or (bool(last.texts) and now - last.checked_at >= RETRY_AFTER)
    )


def start_if_owed() -> None:
    """A thread of its own waits for it, so that it holds up neither an alarm nor a shutdown."""
    if is_owed() and _running.acquire(blocking=False):
        threading.Thread(target=_back_up, name="backup", daemon=True).start()


def _back_up() -> None:
    """The command reports its own failures, unless it crashes, hangs or is killed."""
    command = ["nice", "-n", "10", *processes.MANAGE, "backup"]
    direct = {"DATABASE_URL": settings.BACKUP_DATABASE_URL} if settings.BACKUP_DATABASE_URL else {}
    began = timezone.now()
    try:
        try:
            status = subprocess.call(
                command, env=processes.environment(**direct), timeout=LONGEST_RUN.total_seconds()
            )
        except subprocess.TimeoutExpired:
            status = -signal.SIGKILL
        is_excused = status in (0, ANOTHER_IS_RUNNING, -signal.SIGTERM, -signal.SIGINT)
        if not (is_excused or Finding.objects.filter(pk="backups", checked_at__gte=began).exists()):
            logger.error(
                gettext_noop("The nightly backup was cut short"), extra={"advice": WHERE_TO_LOOK}
            )
            note_finding("backups", _("The nightly backup was cut short. Run `batak backup`."))
    finally:
        _running.release()
        connection.close()
