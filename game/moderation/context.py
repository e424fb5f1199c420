from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import compiled
from accounts.models import Appeal, Member
from accounts.models.sanctions import sanctions_in_force
from game.moderation.models import Report

_MODERATES = "moderates"


def open_cases(request: HttpRequest) -> dict[str, Any]:
    """For the badge. A page with the menu has read the member's rights anyway, but a table's has
    not, and asks only if their session remembers that they moderate.
    """

    @cache
    def moderates() -> bool:
        user = request.user
        could = user.is_authenticated and (user.is_superuser or bool(_grants(user)))
        return could and user.has_perm("game.moderate")

    def count() -> int:
        return _count(request) if moderates() else 0

    return {
        "moderates": moderates,
        "own_sanctions": lambda: sanctions_in_force([request.user]) if request.user.pk else (),
        "open_cases": count,
        "open_cases_if_known": lambda: count() if _MODERATES in request.session else 0,
    }


@compiled.rows
def _grants(member: Member) -> QuerySet[Any, Any]:
    """Nearly everyone has none, and this is far cheaper to ask than Django's two queries."""
    groups, permissions = (
        each.through.objects.filter(member=member).values_list("pk")
        for each in (Member.groups, Member.user_permissions)
    )
    return groups.union(permissions, all=True)


def _count(request: HttpRequest) -> int:
    request.session.setdefault(_MODERATES, True)
    return Report.objects.filter(closed_at=None).count() + Appeal.objects.waiting().count()
