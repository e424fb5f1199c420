from functools import partial
from typing import Any

from django.http import HttpRequest

from accounts.models import Appeal
from game.moderation.models import Report

_MODERATES = "moderates"


def open_cases(request: HttpRequest) -> dict[str, Any]:
    """For the badge. A page with the menu has read the member's rights anyway, but a table's has
    not, and asks only if their session remembers that they moderate.
    """
    return {
        "open_cases": partial(_count, request),
        "open_cases_if_known": lambda: _count(request) if _MODERATES in request.session else 0,
    }


def _count(request: HttpRequest) -> int:
    if not request.user.has_perm("game.moderate"):
        return 0
    request.session.setdefault(_MODERATES, True)
    return Report.objects.filter(closed_at=None).count() + Appeal.objects.waiting().count()
