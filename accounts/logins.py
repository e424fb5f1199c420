"""Where a member is logged in. allauth keeps a row for each login, from its start."""

import re
from typing import Any

from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.actions import logins
from accounts.guests import members_only

_NOTED = "login_noted"

# The first that fits, since most browsers also give the names of those that they descend from.
_BROWSERS = {
    "Samsung Internet": "SamsungBrowser",
    "Edge": "Edg",
    "Opera": "OPR",
    "Yandex": "YaBrowser",
    "Firefox": "Firefox|FxiOS",
    "Chrome": "Chrome|CriOS",
    "Safari": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Mac": "Macintosh",
    "Chromebook": "CrOS",
    "Linux": "Linux",
}


def note_use(request: HttpRequest) -> None:
    """At each day's first page. allauth's middleware would write at every request."""
    if request.session.get(_NOTED) != _today_with_key(request):
        UserSession.objects.create_from_request(request)
        count_as_noted(request)


def count_as_noted(request: HttpRequest) -> None:
    request.session[_NOTED] = _today_with_key(request)


def _today_with_key(request: HttpRequest) -> str:
    """A session that gets a new key needs a new row."""
    return f"{timezone.localdate()} {request.session.session_key}"


def device(user_agent: str) -> str:
    """Such as "Chrome, Android". Empty if it is none that we know."""
    names = (
        next((name for name, sign in known.items() if re.search(sign, user_agent)), "")
        for known in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, names))


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Any) -> HttpResponse:
    note_use(request)
    live = UserSession.objects.purge_and_list(request.user)
    if request.method == "POST":
        others = [login for login in live if not login.is_current()]
        wanted = request.POST.get("end")
        logins.end(request.user, [each for each in others if wanted in ("others", str(each.pk))])
        messages.success(request, _("Done."))
        return redirect("usersessions_list")
    live.sort(key=lambda login: (login.is_current(), login.last_seen_at), reverse=True)
    rows = [(login, device(login.user_agent)) for login in live]
    return render(request, "usersessions/usersession_list.html", {"logins": rows})
