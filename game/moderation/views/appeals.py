from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from accounts.actions.staff import has_authority
from accounts.models import Appeal, Member
from game.http import MemberRequest
from game.moderation.actions import appeals as appealing
from game.moderation.forms import AnswerForm, NoticeForm
from game.moderation.models import Report
from game.moderation.views.access import carry_out
from game.moderation.views.reports import conversation

APPEALS_ON_A_PAGE = 6
SANCTIONS_SHOWN = 5


@require_safe
def appeals(request: MemberRequest) -> HttpResponse:
    """Those that wait, from the oldest."""
    about = ("sanction__member", "sanction__former", "sanction__given_by", "sanction__report")
    waiting = Appeal.objects.waiting().select_related(*about).order_by("pk")
    page = Paginator(waiting, APPEALS_ON_A_PAGE).get_page(request.GET.get("page"))
    cases = [_case(request.user, appeal) for appeal in page]
    return render(request, "moderation/appeals.html", {"page": page, "cases": cases})


def _case(staff: Member, appeal: Appeal) -> dict[str, Any]:
    sanction = appeal.sanction
    report: Report | None = getattr(sanction, "report", None)
    others = sanction.holder.sanctions.exclude(pk=sanction.pk).select_related("appeal")
    return {
        "appeal": appeal,
        "sanction": sanction,
        "report": report,
        "lines": conversation(staff, report) if report else [],
        "others": others.running_first()[:SANCTIONS_SHOWN],
        "has_authority": has_authority(staff, sanction.holder),
        "is_for_another": appealing.is_for_another(staff, sanction),
        "form": NoticeForm(reader=sanction.member, auto_id=f"appeal_{appeal.pk}_%s"),
    }


@require_POST
def answer(request: MemberRequest, pk: int) -> HttpResponse:
    action = partial(appealing.answer, request.user, get_object_or_404(Appeal, pk=pk))
    return carry_out(request, action, AnswerForm(request.POST))
