"""What stands between this site and a launch, each with its cure. Nothing here waits on a network.

The checks that do are run by `doctor` and by the nightly backup, which store what they find.
"""

import os
import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Member, SiteSettings
from accounts.origin import public_url
from game.matches.clocks.models import Vitals
from game.operations.models import Finding
from game.trouble import watch

CHECKS = (
    "database",
    "settings",
    "address",
    "certificate",
    "socket",
    "clocks",
    "mail",
    "operator",
    "staff_login",
    "disk",
    "backups",
    "backup_proof",
    "bucket",
)
BACKUP_IS_OLD_AFTER = timedelta(hours=36)
SHORTEST_KEY = 32
WHERE_TO_LOOK = gettext_noop(
    "The top of the operator's page says why, and what to do. So does `batak doctor`."
)


class Problem(NamedTuple):
    id: str  # one of CHECKS
    text: str
    is_advice: bool = False  # and so does not hold up a launch
    checked_at: datetime | None = None  # of one that was stored

    @property
    def parts(self) -> list[str]:
        """Every second one is a command."""
        return self.text.split("`")


class ProblemError(Exception):
    """Its text stays lazy, since it is stored in every language."""

    def __init__(self, text: Any, **details: object) -> None:
        self.text = format_lazy(text, **details)
        super().__init__(self.text)


def standing() -> list[Problem]:
    site = SiteSettings.stored()
    found = [
        *_of_settings(),
        *_of_operator(site.operator),
        *_of_running(),
        *_of_staff(),
        *_of_backups(site.backed_up_at),
        *_stored(),
    ]
    return sorted(found, key=lambda problem: (problem.is_advice, CHECKS.index(problem.id)))


def without_database() -> list[Problem]:
    return [*_of_settings(), *_of_operator(settings.OPERATOR)]


def has_mail_server() -> bool:
    return bool(settings.EMAIL_BACKEND == "accounts.smtp.EmailBackend")


def has_bucket() -> bool:
    """A key may be kept without one."""
    return any(settings.OFF_SITE[name] for name in ("BUCKET", "ACCESS_KEY_ID"))


def _of_settings() -> Iterator[Problem]:
    if settings.DEBUG:
        yield Problem("settings", _("Error pages show the site's secrets. Unset BATAK_DEBUG."))
    if settings.TIME_SCALE != 1:
        yield Problem("settings", _("Clocks run at the wrong speed. Unset BATAK_TIME_SCALE."))
    if 0 < len(os.environ.get("SECRET_KEY", "")) < SHORTEST_KEY:
        text = _("SECRET_KEY is short enough to guess. `openssl rand -hex 32` makes a good one.")
        yield Problem("settings", text)
    if not public_url():
        text = _("The site has no public address. Put its domain in ALLOWED_HOSTS.")
        yield Problem("address", text)
    elif not settings.HTTPS:
        text = _("Passwords travel unencrypted. Put a TLS proxy in front, and set BATAK_HTTPS=on.")
        yield Problem("address", text)
    if not has_mail_server():
        text = _(
            "No mail is sent, so no member gets a code and no trouble reaches you. Set EMAIL_URL."
        )
        yield Problem("mail", text)
    if settings.DATA_DIR.is_dir() and watch.is_disk_short():
        text = _("Only {megabytes} MB are free on the disk of {folder}. Make room, or enlarge it.")
        free = shutil.disk_usage(settings.DATA_DIR).free
        yield Problem("disk", text.format(megabytes=free // 1_000_000, folder=settings.DATA_DIR))


def _of_operator(details: dict[str, str]) -> Iterator[Problem]:
    if not details["name"].strip():
        text = _(
            "The privacy notice does not say who runs the site. "
            "Give a name at /staff/site/settings/, or set BATAK_OPERATOR_NAME."
        )
        yield Problem("operator", text)
    if not details["email"].strip():
        text = _(
            "The site gives no address at which to reach you. "
            "Give one at /staff/site/settings/, or set BATAK_OPERATOR_EMAIL."
        )
        yield Problem("operator", text)


def _of_running() -> Iterator[Problem]:
    if Vitals.read().sweep is None:
        text = _(
            "No clock runs, and no mail or backup is made. "
            "Start the site with `batak serve` or `batak stack`, or see in its log why it stopped."
        )
        yield Problem("clocks", text)
    if count := watch.stuck_mail():
        text = _("Mails that have waited over half an hour: {count}. The site's log says why.")
        yield Problem("mail", text.format(count=count))


def _of_staff() -> Iterator[Problem]:
    staff = Member.objects.with_perm("game.moderate")
    if not staff.filter(is_superuser=True).exists():
        text = _("Nobody can log in as the operator. Run `batak createsuperuser`.")
        yield Problem("staff_login", text)
    if names := sorted(staff.filter(authenticator=None).values_list("username", flat=True)):
        text = _(
            "These staff have no second factor: {names}. "
            "Each should log in, and set one up at /accounts/2fa/."
        )
        yield Problem("staff_login", text.format(names=", ".join(names)))


def _of_backups(last: datetime | None) -> Iterator[Problem]:
    if last is None:
        yield Problem("backups", _("No backup has been made yet. Run `batak backup`."))
    elif timezone.now() - last > BACKUP_IS_OLD_AFTER:
        text = _("The last backup is of {date}. Run `batak backup`.")
        yield Problem("backups", text.format(date=timezone.localdate(last).isoformat()))
    if not settings.BACKUP_DAYS:
        text = _("Nightly backups are off. Unless you make your own, unset BATAK_BACKUP_DAYS.")
        yield Problem("backups", text, is_advice=True)
    elif not has_bucket():
        text = _(
            "Backups would be lost with this disk. Set BATAK_BACKUP_BUCKET to copy them off it."
        )
        yield Problem("bucket", text, is_advice=True)


def _stored() -> Iterator[Problem]:
    """Without those of a mail server or a bucket that has since been given up."""
    in_use = {"mail": has_mail_server(), "bucket": has_bucket()}
    findings, language = Finding.objects.in_bulk(), translation.get_language()
    for check, finding in findings.items():
        if finding.texts and in_use.get(check, True):
            text = finding.texts.get(language) or finding.texts["en"]
            yield Problem(check, text, checked_at=finding.checked_at)
    if in_use["mail"] and "mail" not in findings:
        yield Problem("mail", _("No test mail has been sent yet. Run `batak doctor`."))
    if public_url() and "address" not in findings:
        yield Problem(
            "address", _("The public address has not been tried yet. Run `batak doctor`.")
        )
