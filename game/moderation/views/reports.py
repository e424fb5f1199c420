"""The cases that wait for staff: reports, and appeals against their verdicts."""

import re
from collections import Counter
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.http import require_POST, require_safe

from accounts.actions.staff import has_authority
from accounts.models import Appeal, Member, Sanction
from game.chat.models import ChatLine
from game.http import MemberRequest
from game.matches.models import Match
from game.moderation.actions import appeals as appealing
from game.moderation.actions import verdicts
from game.moderation.forms import AnswerForm, NoticeForm, TimedForm, VerdictForm, language_of
from game.moderation.models import Complaint, Ground, KeptLine, Report, around_report
from game.moderation.views.access import carry_out
from game.tables.models import Seat

REPORTS_ON_A_PAGE = 6
REPORTERS_NAMED = 4
SANCTIONS_SHOWN = 5

APPEALS_ON_A_PAGE = 6


@require_safe
def queue(request: MemberRequest) -> HttpResponse:
    """The open reports from the oldest, or the closed ones from the latest."""
    closed = "closed" in request.GET
    reports = Report.objects.filter(closed_at__isnull=not closed)
    if re.fullmatch("[0-9]{1,18}", only := request.GET.get("report", "")):  # from the log
        reports = Report.objects.filter(pk=only)
    reports = reports.order_by("-closed_at", "-pk") if closed else reports.order_by("pk")
    sanctions = Sanction.objects.select_related("appeal").running_first()
    reports = reports.select_related("subject", "former", "ring").prefetch_related(
        *("subject__groups", "subject__user_permissions", "line", "table", "kept_lines"),
        Prefetch("subject__sanctions", sanctions),
        Prefetch("former__sanctions", sanctions),
        Prefetch("match", Match.objects.defer("state_json")),
        Prefetch("complaints", Complaint.objects.select_related("reporter").order_by("pk")),
    )
    page = Paginator(reports, REPORTS_ON_A_PAGE).get_page(request.GET.get("page"))
    cases = [_case(request.user, report) for report in page]
    appeals = Appeal.objects.waiting().count()
    context = {"page": page, "cases": cases, "closed": closed, "appeals": appeals}
    return render(request, "moderation/queue.html", context)


def _case(staff: Member, report: Report) -> dict[str, Any]:
    complaints = list(report.complaints.all())
    counted = Counter(complaint.ground for complaint in complaints).most_common()
    grounds = [(Ground(ground).label, count) for ground, count in counted]
    may_judge = has_authority(staff, report.accused)
    with translation.override(language_of(report.subject)):
        initial = {"reason": str(grounds[0][0])}
    return {
        "report": report,
        "grounds": grounds,
        "may_judge": may_judge,
        # One of the staff does not learn who reported them.
        "complaints": complaints[: REPORTERS_NAMED if may_judge else 0],
        "lines": conversation(staff, report),
        "sanctions": report.accused.sanctions.all()[:SANCTIONS_SHOWN],
        "form": TimedForm(initial=initial, reader=report.subject, auto_id=f"report_{report.pk}_%s"),
    }


@require_POST
def judge(request: MemberRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    action = partial(verdicts.judge, request.user, report)
    return carry_out(request, action, VerdictForm(request.POST))


@require_POST
def reopen(request: MemberRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    return carry_out(request, partial(verdicts.reopen, request.user, report))


def conversation(staff: Member, report: Report) -> list[ChatLine | KeptLine]:
    """With the lines of a deleted account back in their places."""
    said = around_report(ChatLine.objects.for_staff(staff), report)
    kept = list(report.kept_lines.all())
    if any(line.aside for line in kept) and Seat.objects.filter(member=staff).exists():
        kept = [line for line in kept if not line.aside]  # A spectator may speak of their hands.
    in_order = {line.pk: line for line in said} | {line.number: line for line in kept}
    return [in_order[number] for number in sorted(in_order)]


@require_safe
def appeals(request: MemberRequest) -> HttpResponse:
    """Those that wait, from the oldest."""
    about = ("sanction__member", "sanction__former", "sanction__given_by", "sanction__report")
    waiting = Appeal.objects.waiting().select_related(*about).order_by("pk")
    page = Paginator(waiting, APPEALS_ON_A_PAGE).get_page(request.GET.get("page"))
    cases = [_appeal_case(request.user, appeal) for appeal in page]
    return render(request, "moderation/appeals.html", {"page": page, "cases": cases})


def _appeal_case(staff: Member, appeal: Appeal) -> dict[str, Any]:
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
