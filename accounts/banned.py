"""A banned member is never logged in. Having shown who they are, they get a pass instead."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare

from accounts.models import Member, Sanction

View = Callable[..., HttpResponseBase]

PASS_LASTS = timedelta(minutes=30)

_PASS = "ban_pass"


def ban_page(request: HttpRequest, ban: Sanction, *, with_pass: bool) -> HttpResponse:
    member = ban.member
    assert member is not None
    if with_pass:
        request.session.cycle_key()
        request.session[_PASS] = member.pk, member.get_session_auth_hash(), _now()
    context = {"ban": ban, "with_pass": with_pass}
    response = render(request, "account/banned.html", context, status=403)
    add_never_cache_headers(response)
    return response


def has_same_password(member: Member, auth_hash: str) -> bool:
    """Whether a login would still stand, but for the bans that the hash counts after its dot."""
    then, now = (each.rpartition(".")[0] for each in (auth_hash, member.get_session_auth_hash()))
    return constant_time_compare(then, now)


def even_if_banned(view: View) -> View:
    """Like `login_required`, but a ban's pass will do. The view is given the member."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if member := _holder_of_pass(request):
            response = view(request, member, **kwargs)
            add_never_cache_headers(response)
            return response
        if request.user.is_authenticated:
            return view(request, request.user, **kwargs)
        # After a login, the browser would come back to a button's address with a GET.
        field = None if request.method == "POST" else "next"
        return redirect_to_login(request.get_full_path(), redirect_field_name=field)

    return admit


def _holder_of_pass(request: HttpRequest) -> Member | None:
    if request.user.is_authenticated or _PASS not in request.session:
        return None
    member_id, auth_hash, given_at = request.session[_PASS]
    member = Member.objects.filter(pk=member_id, is_active=True).first()
    if member is None or not constant_time_compare(auth_hash, member.get_session_auth_hash()):
        return None
    # A guest has no password by which to get another.
    return member if member.is_guest or _now() - given_at < PASS_LASTS.total_seconds() else None


def _now() -> float:
    return timezone.now().timestamp()
