"""A guest is a member's row with a flag. These say which views make one, and which admit none."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core import ratelimit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import language
from accounts.actions import guests, members
from accounts.models import Member

View = Callable[..., HttpResponseBase]

_DAY = "guest_day"


def visitor_becomes_guest(when: Callable[..., bool]) -> Callable[[View], View]:
    """A visitor's POST is a new guest's, if `when` is true of the view's arguments.

    Any other visitor is left to the view, which can ask them to log in.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def admit(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST" and request.user.is_anonymous and when(request, **kwargs):
                if not ratelimit.consume(request, action="new_guest"):
                    too_many: HttpResponse = ratelimit.respond_429(request)
                    return too_many
                _log_in_as_new_guest(request)
            return view(request, **kwargs)

        return admit

    return decorate


def members_only(view: View) -> View:
    """A visitor is asked to log in, and a guest is offered an account."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        # After a login, the browser would come back to a button's address with a GET.
        is_page = request.method != "POST"
        if not is_guest(request):
            asking = login_required(view, redirect_field_name="next" if is_page else None)
            return asking(request, **kwargs)
        messages.info(request, _("That is for members. Signing up is free."))
        onward = {"next": request.get_full_path()} if is_page else {}
        return redirect(reverse("account_signup", query=onward))

    return admit


def is_guest(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_guest


def renew_login(request: HttpRequest) -> None:
    """A guest has no other way back in, so each day's first page extends their login."""
    today = timezone.localdate().isoformat()
    if request.session.get(_DAY) != today:
        request.session[_DAY] = today
        members.note_online([request.session[auth.SESSION_KEY]])


def _log_in_as_new_guest(request: HttpRequest) -> None:
    guest: Member = guests.create(language.chosen_in(request))
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest)
    if csrf_secret:  # The visitor's other tabs keep working. Signing up changes it.
        request.META["CSRF_COOKIE"] = csrf_secret
    request.session.set_expiry(int(guests.KEPT_FOR.total_seconds()))
    request.session[_DAY] = timezone.localdate().isoformat()
