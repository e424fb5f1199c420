"""The tables that are in use, and their chat, as staff see them."""

import re
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from game.chat.models import ChatLine, ChatLineQuerySet, name_seats
from game.http import MemberRequest
from game.matches.models import Match
from game.moderation.actions import verdicts
from game.moderation.forms import ChatSearchForm, NoticeForm, ReasonForm
from game.moderation.models import around_line
from game.moderation.views.access import carry_out
from game.moderation.watched import lines_followed, lines_stamp
from game.tables.models import Kind, Seat, Status, Table

TABLES_ON_A_PAGE = 20
LINES_ON_A_PAGE = 40


def _with_members() -> QuerySet[Table]:
    seats = Seat.objects.of_members().select_related("member").order_by("position")
    in_order: Any = Prefetch("seats", seats)  # django-stubs cannot infer its parameters.
    return Table.objects.prefetch_related(in_order)


@require_safe
def live(request: MemberRequest) -> HttpResponse:
    people = Seat.objects.of_members().filter(table=OuterRef("pk"))
    in_use = _with_members().filter(status__in=(Status.WAITING, Status.PLAYING, Status.FINISHED))
    in_use = in_use.exclude(~Exists(people), kind=Kind.PRACTICE)  # It may wait for days.
    pages = Paginator(in_use.order_by("-waiting_since", "-pk"), TABLES_ON_A_PAGE)
    return render(
        request, "moderation/tables.html", {"page": pages.get_page(request.GET.get("page"))}
    )


@require_safe
def follow(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(_with_members(), code=code)
    lines = lines_followed(request.user, code)
    name_seats(lines)
    running = table.matches.filter(due_at__isnull=False).values_list("code", flat=True).first()
    context = {"followed": table, "lines": lines[::-1], "running": running, "form": ReasonForm()}
    return render(request, "moderation/table.html", context | {"stamp": lines_stamp(lines)})


@require_POST
def cancel(request: MemberRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.only("code"), code=code)
    action = partial(verdicts.cancel_match, request.user, match)
    return carry_out(request, action, ReasonForm(request.POST))


@require_safe
def search(request: MemberRequest) -> HttpResponse:
    """From the latest. Nothing is counted, so a page costs the same however much there is."""
    form, said = ChatSearchForm(request.GET), _said(request)
    if re.fullmatch("[0-9]{1,18}", before := request.GET.get("before", "")):
        said = said.filter(pk__lt=before)
    lines = form.narrow(said).latest_lines(LINES_ON_A_PAGE) if form.is_valid() else []
    older = lines[0].pk if len(lines) == LINES_ON_A_PAGE else None
    context = {"form": form, "lines": lines[::-1], "older": older}
    return render(request, "moderation/search.html", context)


@require_safe
def line(request: MemberRequest, pk: int) -> HttpResponse:
    line = get_object_or_404(_said(request), pk=pk)
    assert line.member is not None
    context = {
        "line": line,
        "lines": around_line(_said(request), line.table_id, line.pk),
        "may_judge": request.user.may_judge(line.member),
        "form": NoticeForm(reader=line.member),
    }
    return render(request, "moderation/line.html", context)


@require_POST
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    action = partial(verdicts.delete_line, request.user, get_object_or_404(_said(request), pk=pk))
    return carry_out(request, action, NoticeForm(request.POST))


@require_POST
def restore(request: MemberRequest, pk: int) -> HttpResponse:
    line = get_object_or_404(_said(request), pk=pk)
    return carry_out(request, partial(verdicts.restore_line, request.user, line))


def _said(request: MemberRequest) -> ChatLineQuerySet:
    return ChatLine.objects.for_staff(request.user).filter(member__isnull=False)
