"""The inbox, and what reaches a member on a page that is already open."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import compiled
from accounts.models import Member
from game import signals
from game.http import MemberRequest, button_login_required, showing_refusal
from game.inbox import actions
from game.inbox.models import KEPT_FOR, Notice
from game.tables.context import table_of
from game.tables.models import Seat

NOTICES_ON_A_PAGE = 20


@login_required
@require_safe
def inbox_page(request: MemberRequest) -> HttpResponse:
    """What it shows is read from then on. This once, it is still marked as new."""
    notices = request.user.notices.standing().select_related("sender").order_by("-pk")
    page = Paginator(notices, NOTICES_ON_A_PAGE).get_page(request.GET.get("page"))
    if new := [notice.pk for notice in page if notice.read_at is None]:
        actions.mark_read(request.user, new)
    return render(request, "inbox/inbox.html", {"page": page, "days": KEPT_FOR.days})


@require_POST
@button_login_required
def open_notice(request: MemberRequest, pk: int) -> HttpResponse:
    member = request.user
    if (notice := member.notices.standing().filter(pk=pk).first()) is None:
        messages.error(request, _("That invitation is no longer open."))
        return redirect(table_of(request) or "home")
    actions.mark_read(member, [pk])
    with showing_refusal(request):
        places = signals.ask(signals.notice_opened, type(notice.content), notice=notice)
        return redirect(places[0] if places else notice.link or "inbox")
    return redirect(table_of(request) or "home")


@require_POST
@button_login_required
def dismiss(request: MemberRequest, pk: int) -> HttpResponse:
    """An alert ends, and stays in the inbox."""
    if request.user.notices.filter(pk=pk).exists():
        actions.mark_read(request.user, [pk])
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
@never_cache
def latest(request: HttpRequest) -> HttpResponse:
    """A page fetches this when its socket says that something has changed."""
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    member = request.user
    unread = len(_unread(member))
    context: dict[str, Any] = {"unread": unread, "alert": alert_for(member) if unread else None}
    signals.showing_latest.send(Notice, request=request, context=context)
    return render(request, "inbox/latest.html", context)


def alert_for(member: Member) -> Notice | None:
    """One at a time, the newest first. None is about the table at which they sit."""
    return next(iter(_alerts(member)), None)


@compiled.objects
def _alerts(member: Member) -> QuerySet[Notice]:
    alerts = Notice.objects.alerting().standing().filter(member=member)
    own_table = Seat.objects.filter(member=member).values("table__code")
    return alerts.exclude(about__in=own_table).order_by("-pk")[:1]


@compiled.rows
def _unread(member: Member) -> QuerySet[Notice, Any]:
    return Notice.objects.unread().standing().filter(member=member).values_list("pk")
