"""Trouble that raises no error until it is too late."""

import logging
import shutil
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import OutgoingEmail
from game.trouble.causes import FULL_DISK, FULL_DISK_ADVICE

logger = logging.getLogger(__name__)

ENOUGH_BYTES = 2**30  # or, of a small disk, a tenth
STUCK_AFTER = timedelta(minutes=30)


def is_disk_short() -> bool:
    disk = shutil.disk_usage(settings.DATA_DIR)
    return disk.free < min(ENOUGH_BYTES, disk.total / 10)


def stuck_mail() -> int:
    return OutgoingEmail.objects.filter(posted_at__lt=timezone.now() - STUCK_AFTER).count()


def look() -> None:
    if settings.DATA_DIR.is_dir() and is_disk_short():
        logger.error(FULL_DISK, extra={"advice": FULL_DISK_ADVICE})
    if stuck_mail():
        advice = gettext_noop("The log quotes the mail server's answer. `batak doctor` tests it.")
        logger.error(gettext_noop("Mail to members is stuck"), extra={"advice": advice})
