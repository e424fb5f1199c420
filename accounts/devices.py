"""A browser that a member has used has its own tries at their password, which nobody else spends.

It is known by a signed cookie, as in OWASP's "device cookies".
"""

import secrets

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from accounts.models import Member

COOKIE = "device"
REMEMBERED_FOR = 365 * 24 * 60 * 60
MOST_MEMBERS = 5  # A family shares a tablet.


def remember(request: HttpRequest, response: HttpResponseBase, member: Member) -> None:
    marks = _marks(request)
    if str(member.pk) not in marks:
        latest = [*marks.values(), f"{member.pk}-{secrets.token_hex(8)}"][-MOST_MEMBERS:]
        response.set_signed_cookie(
            COOKIE,
            ".".join(latest),
            max_age=REMEMBERED_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def mark_for(request: HttpRequest, member: Member) -> str | None:
    """Different for each browser and member. None if the member has not used this one."""
    return _marks(request).get(str(member.pk))


def _marks(request: HttpRequest) -> dict[str, str]:
    marks = request.get_signed_cookie(COOKIE, default="") or ""
    return {mark.partition("-")[0]: mark for mark in marks.split(".") if mark}
