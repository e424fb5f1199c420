"""An owner's page of their bot accounts, and the page on which a host invites one."""

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actions import renaming
from accounts.guests import members_only
from accounts.models import Program
from accounts.models.programs import MOST_FOR_AN_OWNER, without_label
from game.bot_accounts import actions
from game.bot_accounts.forms import InviteProgramForm, NewProgramForm
from game.http import MemberRequest
from game.refusals import RefusedError
from game.tables.actions import departure
from game.tables.models import Table

# A member's bot accounts. A token is in the answer to the POST that made it, and nowhere else.


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: MemberRequest) -> HttpResponse:
    form = NewProgramForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not ratelimit.consume(request, action="new_program"):
            too_many: HttpResponse = ratelimit.respond_429(request)
            return too_many
        try:
            return _show_token(request, *actions.create(request.user, form.cleaned_data["name"]))
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
    return _overview(request, form)


def _overview(
    request: MemberRequest, form: NewProgramForm, sent: dict[int, NewProgramForm] | None = None
) -> HttpResponse:
    own = request.user.programs.select_related("member__seat__table")
    listed = [(each, (sent or {}).get(each.pk) or _name_form(each)) for each in own]
    context = {"form": form, "programs": listed, "most": MOST_FOR_AN_OWNER}
    return render(request, "bot_accounts/overview.html", context)


def _name_form(program: Program, posted: QueryDict | None = None) -> NewProgramForm | None:
    """For one whose name was taken away."""
    if not renaming.may_choose(program.member):
        return None
    freed = {"name": without_label(renaming.freed_name(program.member))}
    return NewProgramForm(posted, initial=freed, auto_id=f"bot_{program.pk}_%s")


@require_POST
@members_only
def choose_name(request: MemberRequest, pk: int) -> HttpResponse:
    program = _own(request, pk)
    if (form := _name_form(program, request.POST)) is None:  # a double tap
        return redirect("programs")
    if form.is_valid():
        try:
            actions.choose_name(program, form.cleaned_data["name"])
            return redirect("programs")
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
    return _overview(request, NewProgramForm(), {pk: form})


@require_POST
@members_only
def renew_token(request: MemberRequest, pk: int) -> HttpResponse:
    program = _own(request, pk)
    try:
        token = actions.renew_token(program, request.POST.get("replaces"))
    except RefusedError as refusal:
        messages.warning(request, refusal.message)
        return redirect("programs")
    return _show_token(request, program, token)


@require_POST
@members_only
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    actions.revoke_token(_own(request, pk))
    messages.success(request, _("The token no longer works."))
    return redirect("programs")


@require_POST
@members_only
def call_back(request: MemberRequest, pk: int) -> HttpResponse:
    departure.vacate_seat(_own(request, pk).member)
    return redirect("programs")


@require_POST
@members_only
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    departure.delete_account(_own(request, pk).member)
    messages.success(request, _("The bot account is deleted."))
    return redirect("programs")


def _own(request: MemberRequest, pk: int) -> Program:
    return get_object_or_404(request.user.programs.select_related("member"), pk=pk)


def _show_token(request: MemberRequest, program: Program, token: str) -> HttpResponse:
    site = request.build_absolute_uri("/").removesuffix("/")
    return render(request, "bot_accounts/token.html", {"bot": program, "token": token, "url": site})


# The page on which a host invites a program.


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    try:
        actions.require_host_without_gold(table, request.user)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect(table)
    form = InviteProgramForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions.invite(table.pk, request.user, form.cleaned_data["name"])
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
        else:
            return redirect(table)
    own = request.user.programs.allowed_to_play().exclude(member__seat__table=table)
    context = {"table": table, "form": form, "own": own.select_related("member")}
    return render(request, "bot_accounts/invite.html", context)
