"""A member's sanctions and their bots': appealing one, and replacing a name that was taken."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import renaming
from accounts.banned import even_if_banned, shown_to_be
from accounts.models import Member, Sanction
from accounts.models.appeals import MAX_LENGTH
from game.actions.community import appeals, names
from game.forms.sanctions import AppealForm, NewNameForm
from game.views.context import MemberRequest, button_login_required
from game.wording.refusals import RefusedError

MOST_SHOWN = 30

_DRAFT = "appeal_draft"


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
    try:
        appeals.appeal(member, pk, form.cleaned_data["text"])
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    else:
        request.session.pop(_DRAFT, None)
        messages.success(request, _("Your appeal is sent. The answer will be on this page."))
    return redirect("sanctions")


@require_POST
@button_login_required
def choose_name(request: MemberRequest) -> HttpResponse:
    form = NewNameForm(request.POST)
    if not form.is_valid():
        return _page(request, request.user, name_form=form)
    try:
        names.choose(request.user, form.cleaned_data["username"])
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("sanctions")
    return redirect(request.user)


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
    return render(request, "members/sanctions.html", context)
