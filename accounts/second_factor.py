"""A second factor counts only for a login that has passed it.

allauth asks for it at each login, but a login may be older than the factor. And before it shows or
changes the factors, it is content with the password.
"""

from functools import wraps
from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.guests import members_only, way_back
from accounts.models import Member
from accounts.passkeys import wants_second_factor
from accounts.rate_limits import View

_PASSED_BY = "second_factor_of"


def note_passed(request: HttpRequest, member: Member) -> None:
    request.session[_PASSED_BY] = request.META[_PASSED_BY] = member.pk


def carry_into_login(request: HttpRequest, member: Member) -> None:
    """A guest's session is emptied between the factor and the login."""
    if request.META.get(_PASSED_BY) == member.pk:
        note_passed(request, member)


def required_of_staff(view: View) -> View:
    """For a view that has already turned away whoever is not staff."""

    @wraps(view)
    def admit(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.STAFF_NEED_SECOND_FACTOR:
            return view(request, *args, **kwargs)
        has_one = get_adapter().is_mfa_enabled(request.user)
        if has_one and _has_passed(request):
            return view(request, *args, **kwargs)
        if has_one:
            return _ask(request)
        why = _("Staff need a second step to log in. Set one up here, and the staff pages open.")
        messages.warning(request, why)
        return redirect("mfa_index")

    return admit


def guards_factors(view: View) -> View:
    """Or a password would be enough to read the recovery codes, or to add another factor."""

    @wraps(view)
    def admit(request: Any, **kwargs: Any) -> HttpResponse:
        is_on = wants_second_factor(request.user) and get_adapter().is_mfa_enabled(request.user)
        return _ask(request) if is_on and not _has_passed(request) else view(request, **kwargs)

    return members_only(admit)


def _has_passed(request: HttpRequest) -> bool:
    return bool(request.session.get(_PASSED_BY) == request.user.pk)


def _ask(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        messages.warning(request, _("That was not done. Confirm that it is you, and try again."))
    has_app = get_adapter().is_mfa_enabled(request.user, [Authenticator.Type.TOTP])
    page = "mfa_reauthenticate" if has_app else "mfa_reauthenticate_webauthn"
    return redirect_to_login(way_back(request) or reverse("home"), page)
