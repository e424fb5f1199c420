"""A backup's name says when it was made, and so when it must go."""

import datetime as dt
import re
from collections.abc import Iterable

from django.conf import settings
from django.utils import timezone

NIGHT_AT = dt.timedelta(hours=4)  # in Istanbul
UNPROVED = "-unproved"

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"batak-(\d{{4}}-\d\d-\d\d-\d{{6}})({UNPROVED})?\.zip(\.age)?")


def new_name(mark: str = "") -> str:
    return f"batak-{timezone.localtime():{_STAMP}}{mark}.zip"


def night_of(moment: dt.datetime) -> dt.date:
    """The last night whose backup was due by then."""
    return timezone.localdate(moment - NIGHT_AT)


def dated(names: Iterable[str]) -> dict[str, dt.datetime]:
    """Those that are backups, the oldest first. Any other file is the operator's own."""
    found, zone = {}, timezone.get_default_timezone()
    for match in filter(None, map(_NAME.fullmatch, sorted(names))):
        try:
            found[match[0]] = dt.datetime.strptime(match[1], _STAMP).replace(tzinfo=zone)
        except ValueError:
            continue
    return found


def expired(names: Iterable[str]) -> list[str]:
    """Never the newest, nor the newest that was proved: a site is not left without a backup."""
    if not settings.BACKUP_DAYS:
        return []
    nights = {name: night_of(made_at) for name, made_at in dated(names).items()}
    proved = [name for name in nights if UNPROVED not in name]
    last_of_a_night = {night: name for name, night in nights.items()}.values()
    too_old = night_of(timezone.now()) - dt.timedelta(days=settings.BACKUP_DAYS)
    kept = {*list(nights)[-1:], *proved[-1:]}
    return [
        name
        for name, night in nights.items()
        if name not in kept
        and (night <= too_old or (UNPROVED in name and name not in last_of_a_night))
    ]
