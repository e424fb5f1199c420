"""A member's choices, and what the browser's scripts ask for."""

from functools import cache
from http import HTTPStatus
from zoneinfo import available_timezones

import msgspec
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.rate_limits import HOUR, RateLimit
from game.http import MemberRequest, showing_refusal
from game.inbox.views import open_notice
from game.push import actions, services, taps
from game.push.actions import PushReason
from game.push.forms import PreferencesForm
from game.push.models import CallPreferences, Subscription
from game.refusals import RefusedError, TableReason

LONGEST_SUBSCRIPTION = 4096  # bytes
SUBSCRIBING = RateLimit("subscribing", most=60, seconds=HOUR)
REASONS = ("table", "invitation", "tournament", "challenge", "settings")

_time_zones = cache(available_timezones)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: MemberRequest) -> HttpResponse:
    form = PreferencesForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            form.save()
            messages.success(request, _("Done."))
            return redirect("push:preferences")
    return render(request, "push/preferences.html", {"form": form})


@require_safe
def key(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"key": services.public_key()})


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    """The body is a browser's subscription. `?zone=` says by which clock its quiet hours go."""
    if not (request.user.is_authenticated and (session_key := request.session.session_key)):
        return _refused(RefusedError(TableReason.LOGGED_OUT).message, HTTPStatus.FORBIDDEN)
    if not SUBSCRIBING.take(request.user.pk):
        return _refused(_("That did not work. Try again later."), HTTPStatus.TOO_MANY_REQUESTS)
    zone = request.GET.get("zone", "")
    zone = zone if zone in _time_zones() else settings.TIME_ZONE
    try:
        actions.subscribe(request.user, session_key, _address_in(request), zone)
    except RefusedError as refusal:
        return _refused(refusal.message, HTTPStatus.BAD_REQUEST)
    return JsonResponse({"topics": CallPreferences.of(request.user).topics})


def _address_in(request: HttpRequest) -> services.Address:
    try:
        return msgspec.json.decode(request.read(LONGEST_SUBSCRIPTION), type=services.Address)
    except (ValueError, RecursionError):
        raise RefusedError(PushReason.UNREADABLE) from None


def _refused(message: str, status: HTTPStatus) -> HttpResponse:
    return JsonResponse({"message": message}, status=status)


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    actions.forget(Subscription.objects.filter(session=request.session.session_key or ""))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@csrf_exempt  # The ticket stands in for the token.
@require_POST
def answer(request: MemberRequest) -> HttpResponse:
    """Does what a notification offers, and says which page to open."""
    member = request.user
    tap = taps.read(request.POST.get("ticket", ""), member) if member.is_authenticated else None
    if tap is None:
        return HttpResponse(status=HTTPStatus.FORBIDDEN)
    if tap.notice_id:
        return JsonResponse({"url": open_notice(request, pk=tap.notice_id)["Location"]})
    with showing_refusal(request):
        table = actions.join_friend(member, tap.friend_id, tap.table_code)
        return JsonResponse({"url": table.get_absolute_url()})
    return JsonResponse({"url": reverse("home")})


@require_safe
def offer(request: HttpRequest) -> HttpResponse:
    """The inside of a `<push-offer>`."""
    if (reason := request.GET.get("reason")) not in REASONS:
        raise Http404
    return render(request, "push/offer.html", {"reason": reason})
