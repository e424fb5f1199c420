"""Away from a table: reporting or blocking a member, and reading a warning."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Block, Member
from game.actions.community import chat, reports
from game.models import Ground, Seat
from game.views.context import MemberRequest, button_login_required, redirect_back
from game.wording.refusals import RefusedError


@require_POST
@button_login_required
def report(request: MemberRequest, name: str) -> HttpResponse:
    subject = get_object_or_404(Member.objects.named(name))
    if (ground := request.POST.get("ground", "")) not in Ground.values:
        raise BadRequest("No such ground.")
    try:
        reports.report_member(request.user, subject, ground)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("Thank you. The staff will look into it."))
    return redirect(subject)


@require_POST
@button_login_required
def block(request: MemberRequest, name: str) -> HttpResponse:
    if (kind := request.POST.get("kind") or None) not in (None, *Block.Kind.values):
        raise BadRequest("No such kind.")
    try:
        chat.set_block(request.user, name, kind)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    else:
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
