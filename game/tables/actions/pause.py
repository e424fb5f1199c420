"""The operator's switch: running matches go on to their end, and no new one starts."""

from typing import Any

from django.db.models import QuerySet

from accounts import compiled
from accounts.models import SiteSettings
from game.refusals import RefusedError, TableReason


def is_on() -> bool:
    """Not from the cache: the operator will stop the site on the strength of it."""
    return bool(_paused())


@compiled.rows
def _paused() -> QuerySet[SiteSettings, Any]:
    return SiteSettings.objects.filter(paused_at__isnull=False).values_list("pk")


def require_off() -> None:
    if is_on():
        raise RefusedError(TableReason.PAUSED)
