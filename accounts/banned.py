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
from django.views.decorators.cache import never_cache

from accounts.actions import guests
from accounts.models import Member, Sanction

View = Callable[..., HttpResponseBase]

PASS_LASTS = timedelta(minutes=30)

_PASS = "ban_pass"


def give_pass(request: HttpRequest, member: Member) -> None:
    request.session.cycle_key()
    request.session[_PASS] = member.pk, member.get_session_auth_hash(), _now()
    if member.is_guest:  # It is all that they have to come back by.
        request.session.set_expiry(int(guests.KEPT_FOR.total_seconds()))


def ban_page(request: HttpRequest, ban: Sanction) -> HttpResponse:
    context = {"ban": ban, "with_pass": holder_of_pass(request) == ban.member}
    response = render(request, "account/banned.html", context, status=403)
    add_never_cache_headers(response)
    return response


def with_same_password(member_id: int, auth_hash: str) -> Member | None:
    """Whose login would still stand, but for the bans that the hash counts after its dot."""
    if (member := Member.objects.filter(pk=member_id, is_active=True).first()) is None:
        return None
    then, now = (each.rpartition(".")[0] for each in (auth_hash, member.get_session_auth_hash()))
    return member if constant_time_compare(then, now) else None


def holder_of_pass(request: HttpRequest) -> Member | None:
    if _PASS not in request.session or request.user.is_authenticated:
        return None
    member_id, auth_hash, given_at = request.session[_PASS]
    member = with_same_password(member_id, auth_hash)
    is_in_time = _now() - given_at < PASS_LASTS.total_seconds()
    # A guest has no password by which to get another.
    return member if member and (member.is_guest or is_in_time) else None


def shown_to_be(request: HttpRequest) -> Member | None:
    """By their login, or by a ban's pass."""
    return request.user if request.user.is_authenticated else holder_of_pass(request)


def even_if_banned(view: View) -> View:
    """Like `login_required`, but a ban's pass will do. The view is given the member."""

    @never_cache
    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if member := shown_to_be(request):
            return view(request, member, **kwargs)
        # After a login, the browser would come back to a button's address with a GET.
        field = None if request.method == "POST" else "next"
        return redirect_to_login(request.get_full_path(), redirect_field_name=field)

    return admit


def _now() -> float:
    return timezone.now().timestamp()
