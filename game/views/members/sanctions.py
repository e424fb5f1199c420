"""A member's own sanctions: appealing one, and choosing a name in place of one that was taken."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import renaming
from accounts.banned import even_if_banned
from accounts.models import Member
from game.actions.community import appeals, moderation
from game.forms.sanctions import AppealForm, NewNameForm
from game.views.context import MemberRequest, button_login_required
from game.wording.refusals import RefusedError

MOST_SHOWN = 30


@require_safe
@even_if_banned
def sanctions(request: HttpRequest, member: Member) -> HttpResponse:
    return _page(request, member)


@require_POST
@even_if_banned
def appeal(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    get_object_or_404(member.sanctions, pk=pk)
    form = _appeal_form(pk, request)
    if not form.is_valid():
        return _page(request, member, sent={pk: form})
    try:
        appeals.appeal(member, pk, form.cleaned_data["text"])
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("Your appeal is sent. The answer will be on this page."))
    return redirect("sanctions")


@require_POST
@button_login_required
def choose_name(request: MemberRequest) -> HttpResponse:
    form = NewNameForm(request.POST)
    if not form.is_valid():
        return _page(request, request.user, name_form=form)
    try:
        moderation.choose_name(request.user, form.cleaned_data["username"])
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("sanctions")
    return redirect(request.user)


def _appeal_form(pk: int, posted: HttpRequest | None = None) -> AppealForm:
    return AppealForm(posted.POST if posted else None, auto_id=f"appeal_{pk}_%s")


def _page(
    request: HttpRequest,
    member: Member,
    sent: dict[int, AppealForm] | None = None,
    name_form: NewNameForm | None = None,
) -> HttpResponse:
    listed = member.sanctions.select_related("appeal").running_first()[:MOST_SHOWN]
    context = {
        "sanctions": [(s, (sent or {}).get(s.pk) or _appeal_form(s.pk)) for s in listed],
        "is_banned": member != request.user,
    }
    if member == request.user and renaming.may_choose(member):
        context["name_form"] = name_form or NewNameForm()
    return render(request, "members/sanctions.html", context)
