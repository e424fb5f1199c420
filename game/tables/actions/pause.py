"""The operator's switch: running matches go on to their end, and no new one starts."""

from accounts.models import SiteSettings
from game.refusals import RefusedError, TableReason


def is_on() -> bool:
    """Not from the cache: the operator will stop the site on the strength of it."""
    return SiteSettings.objects.filter(paused_at__isnull=False).exists()


def require_off() -> None:
    if is_on():
        raise RefusedError(TableReason.PAUSED)
