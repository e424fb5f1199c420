import re
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from game.chat.models import ChatLine, ChatLineQuerySet
from game.http import MemberRequest
from game.moderation.actions import verdicts
from game.moderation.forms import ChatSearchForm, NoticeForm
from game.moderation.models import around_line
from game.moderation.views.access import carry_out

LINES_ON_A_PAGE = 40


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
