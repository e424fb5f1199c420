"""A guest is a member's row with a flag. These say which views make one, and which admit none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts import language, proof_of_work
from accounts.actions import guests, members
from accounts.models import Member
from accounts.rate_limits import MINUTE, RateLimit, View, by_address, too_many
from accounts.signals import signing_up

# A mobile network puts thousands of people behind one address.
NEW_GUESTS = RateLimit("new_guest", 300, 5 * MINUTE)
_DAY = "guest_day"


def visitor_becomes_guest(when: Callable[..., bool]) -> Callable[[View], View]:
    """A visitor's POST is a new guest's, if `when` is true of the view's arguments.

    Any other visitor is left to the view, which can ask them to log in.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            is_visitor = request.user.is_anonymous and "as_member" not in request.POST
            if request.method == "POST" and is_visitor and when(request, **kwargs):
                if proof_of_work.is_owed(request):
                    return proof_of_work.ask(request)
                if not NEW_GUESTS.take(by_address(request)):
                    return too_many(request)
                log_in(request, guests.create(language.chosen_in(request)))
            return view(request, **kwargs)

        return admit

    return decorate


def members_only(view: View) -> View:
    """A visitor is asked to log in, and a guest is offered an account."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.user.is_anonymous:
            return ask_to_log_in(request)
        if is_guest(request):
            return offer_account(request, _("That is for members. Signing up is free."))
        return view(request, **kwargs)

    return admit


def guest_as_visitor(view: View) -> View:
    """For a step of logging in, where allauth would send a guest away, or log them out."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not is_guest(request):
            return view(request, **kwargs)
        signing_up.send(Member, guest=request.user)
        with as_visitor(request):
            return view(request, **kwargs)

    return admit


@contextmanager
def as_visitor(request: HttpRequest) -> Iterator[None]:
    """The session still knows who they are."""
    request.user = AnonymousUser()
    try:
        yield
    finally:
        request.user = auth.get_user(request)


def ask_to_log_in(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        messages.info(request, _("You are not logged in. Log in, and then try again."))
    onward = way_back(request)
    return redirect_to_login(onward) if onward else redirect("account_login")


def offer_account(request: HttpRequest, why: str, onward: str = "") -> HttpResponse:
    messages.info(request, why)
    onward = onward or way_back(request)
    return redirect(reverse("account_signup", query={"next": onward} if onward else {}))


def page_of_button(request: HttpRequest) -> str:
    """The path of the page that a request came from, if that is one of ours."""
    page = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, {request.get_host()}):
        return ""
    path = urlsplit(page)._replace(scheme="", netloc="").geturl()
    # "//elsewhere" is a path of ours only behind our host.
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def way_back(request: HttpRequest) -> str:
    """Never a button's own address, to which the browser would come back with a GET."""
    return page_of_button(request) if request.method == "POST" else request.get_full_path()


def is_guest(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_guest


def renew_login(request: HttpRequest) -> None:
    """A guest has no other way back in, so each day's first page extends their login."""
    today = timezone.localdate().isoformat()
    if request.session.get(_DAY) != today:
        request.session[_DAY] = today
        members.note_online([request.session[auth.SESSION_KEY]])


def log_in(request: HttpRequest, guest: Member) -> None:
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest)
    if csrf_secret:  # The visitor's other tabs keep working. Signing up changes it.
        request.META["CSRF_COOKIE"] = csrf_secret
    request.session.set_expiry(int(guests.KEPT_FOR.total_seconds()))
    request.session[_DAY] = timezone.localdate().isoformat()
