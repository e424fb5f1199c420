"""A member's side: reporting and blocking, and their own sanctions and appeals."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import renaming
from accounts.banned import even_if_banned, shown_to_be
from accounts.models import Block, Member, Sanction
from accounts.models.appeals import MAX_LENGTH
from game.chat import actions as chat
from game.http import MemberRequest, button_login_required, redirect_back, showing_refusal
from game.moderation.actions import appeals, names, reports
from game.moderation.forms import AppealForm, NewNameForm
from game.moderation.models import Ground
from game.tables.models import Seat

MOST_SHOWN = 30

_DRAFT = "appeal_draft"


# Away from a table: reporting or blocking a member, and reading a warning.


@require_POST
@button_login_required
def report(request: MemberRequest, name: str) -> HttpResponse:
    subject = get_object_or_404(Member.objects.named(name))
    if (ground := request.POST.get("ground", "")) not in Ground.values:
        raise BadRequest("No such ground.")
    with showing_refusal(request):
        reports.report_member(request.user, subject, ground)
        messages.success(request, _("Thank you. The staff will look into it."))
    return redirect(subject)


@require_POST
@button_login_required
def block(request: MemberRequest, name: str) -> HttpResponse:
    if (kind := request.POST.get("kind") or None) not in (None, *Block.Kind.values):
        raise BadRequest("No such kind.")
    with showing_refusal(request):
        chat.set_block(request.user, name, kind)
        at_own_table = Seat.objects.filter(table__seats__member=request.user)
        if kind == Block.Kind.BLOCK and at_own_table.filter(member__in=Member.objects.named(name)):
            still_here = _(
                "They are blocked, but still sit at your table. "
                "Between matches you can leave it, or as its host remove them."
            )
            messages.warning(request, still_here)
    return redirect_back(request, "settings")


@require_POST
@button_login_required
def read_warning(request: MemberRequest, pk: int) -> HttpResponse:
    chat.read_warning(request.user, pk)
    return redirect_back(request, "home")


# A member's sanctions and their bots': appealing one, and replacing a name that was taken.


@require_safe
@even_if_banned
def sanctions(request: HttpRequest, member: Member) -> HttpResponse:
    return _page(request, member)


@require_POST
@never_cache
def appeal(request: HttpRequest, pk: int) -> HttpResponse:
    if (member := shown_to_be(request)) is None:
        # A line break is sent as two characters.
        request.session[_DRAFT] = pk, request.POST.get("text", "")[: 2 * MAX_LENGTH]
        messages.info(request, _("Your appeal is not sent yet. Log in again: its text is kept."))
        return redirect_to_login(reverse("sanctions"))
    get_object_or_404(Sanction.objects.answered_for_by(member), pk=pk)
    form = _appeal_form(request, pk, request.POST)
    if not form.is_valid():
        return _page(request, member, sent={pk: form})
    with showing_refusal(request):
        appeals.appeal(member, pk, form.cleaned_data["text"])
        request.session.pop(_DRAFT, None)
        messages.success(request, _("Your appeal is sent. The answer will be on this page."))
    return redirect("sanctions")


@require_POST
@button_login_required
def choose_name(request: MemberRequest) -> HttpResponse:
    form = NewNameForm(request.POST)
    if not form.is_valid():
        return _page(request, request.user, name_form=form)
    with showing_refusal(request):
        names.choose(request.user, form.cleaned_data["username"])
        return redirect(request.user)
    return redirect("sanctions")


def _appeal_form(request: HttpRequest, pk: int, posted: QueryDict | None = None) -> AppealForm:
    against, text = request.session.get(_DRAFT, (None, ""))
    draft = {"text": text} if against == pk else {}
    return AppealForm(posted, initial=draft, auto_id=f"appeal_{pk}_%s")


def _page(
    request: HttpRequest,
    member: Member,
    sent: dict[int, AppealForm] | None = None,
    name_form: NewNameForm | None = None,
) -> HttpResponse:
    theirs = Sanction.objects.answered_for_by(member).select_related("appeal", "member")
    listed = theirs.running_first()[:MOST_SHOWN]
    context = {
        "sanctions": [(s, (sent or {}).get(s.pk) or _appeal_form(request, s.pk)) for s in listed],
        "has_pass": member != request.user,
        "may_log_in": member != request.user and not member.sanctions.ban(),
    }
    if member == request.user and renaming.may_choose(member):
        context["name_form"] = name_form or NewNameForm(
            initial={"username": renaming.freed_name(member)}
        )
    return render(request, "moderation/sanctions.html", context)


def report_title(request: MemberRequest, author: Member | None, title: str, url: str) -> None:
    """For the button beside a name that a member gave to something, such as a club."""
    if author:
        reports.report_title(request.user, author, title, url)
        messages.success(request, _("Thank you. The staff will look into it."))
