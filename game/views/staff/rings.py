from functools import partial

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Member
from game.actions.farming import cases
from game.forms.rings import BoardsForm, InvestigationForm, RemedyForm
from game.forms.staff import NoticeForm, language_of
from game.models import Match, Ring
from game.views.context import MemberRequest
from game.views.staff import ring_evidence
from game.views.staff.access import carry_out

RINGS_ON_A_PAGE = 20
MATCHES_ON_A_PAGE = 10

_RINGS = Ring.objects.select_related("report__subject", "report__former")


@require_http_methods(["GET", "HEAD", "POST"])
def rings(request: MemberRequest) -> HttpResponse:
    """The cases, and a form that opens one about any accounts."""
    form = InvestigationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if opened := cases.investigate(request.user, form.cleaned_data["names"]):
            return redirect(opened)
        form.add_error("names", _("None of them has won gold in a match with another of them."))
    page = Paginator(_RINGS.order_by("-pk"), RINGS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "staff/rings.html", {"page": page, "form": form})


@require_safe
def ring(request: MemberRequest, pk: int) -> HttpResponse:
    ring = get_object_or_404(_RINGS, pk=pk)
    matches = Match.objects.filter(pk__in=ring.suspects.values("match")).order_by("-pk")
    page = Paginator(matches.select_related("table").defer("state_json"), MATCHES_ON_A_PAGE)
    shown = page.get_page(request.GET.get("page"))
    with translation.override(language_of(ring.report.subject)):
        reason = _("You are off the leaderboards for fixing matches.")
    context = {
        "ring": ring,
        "accounts": ring_evidence.accounts(ring),
        "page": shown,
        "tables": ring_evidence.tables(list(shown)),
        "may_remedy": cases.may_remedy(request.user, ring),
        "form": NoticeForm(initial={"reason": reason}, reader=ring.report.subject),
    }
    return render(request, "staff/ring.html", context)


@require_POST
def remedy(request: MemberRequest, pk: int) -> HttpResponse:
    ring = get_object_or_404(_RINGS, pk=pk)
    action = partial(cases.remedy, request.user, ring)
    return carry_out(request, action, RemedyForm(request.POST, ring=ring))


@require_POST
def boards(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.named(name))
    action = partial(cases.set_off_boards, request.user, member)
    return carry_out(request, action, BoardsForm(request.POST))
