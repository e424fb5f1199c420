"""A member's bot accounts. A token is in the answer to the POST that made it, and nowhere else."""

from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actions import renaming
from accounts.guests import members_only
from accounts.models import Program
from accounts.models.programs import MOST_FOR_AN_OWNER, without_label
from game.actions.community import programs
from game.actions.tables import departure
from game.forms.programs import NewProgramForm
from game.views.context import MemberRequest
from game.wording.refusals import RefusedError


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: MemberRequest) -> HttpResponse:
    form = NewProgramForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not ratelimit.consume(request, action="new_program"):
            too_many: HttpResponse = ratelimit.respond_429(request)
            return too_many
        try:
            return _show_token(request, *programs.create(request.user, form.cleaned_data["name"]))
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
    return _overview(request, form)


def _overview(
    request: MemberRequest, form: NewProgramForm, sent: dict[int, NewProgramForm] | None = None
) -> HttpResponse:
    own = request.user.programs.select_related("member__seat__table")
    listed = [(each, (sent or {}).get(each.pk) or _name_form(each)) for each in own]
    context = {"form": form, "programs": listed, "most": MOST_FOR_AN_OWNER}
    return render(request, "programs/overview.html", context)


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
            programs.choose_name(program, form.cleaned_data["name"])
            return redirect("programs")
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
    return _overview(request, NewProgramForm(), {pk: form})


@require_POST
@members_only
def renew_token(request: MemberRequest, pk: int) -> HttpResponse:
    program = _own(request, pk)
    try:
        token = programs.renew_token(program, request.POST.get("replaces"))
    except RefusedError as refusal:
        messages.warning(request, refusal.message)
        return redirect("programs")
    return _show_token(request, program, token)


@require_POST
@members_only
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    programs.revoke_token(_own(request, pk))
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
    return render(request, "programs/token.html", {"bot": program, "token": token, "url": site})
