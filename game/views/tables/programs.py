"""The page on which a host invites a program."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from game.actions.tables import programs
from game.forms.programs import InviteProgramForm
from game.models import Table
from game.views.context import MemberRequest
from game.wording.refusals import RefusedError


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    try:
        programs.require_host_without_gold(table, request.user)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect(table)
    form = InviteProgramForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            programs.invite(table.pk, request.user, form.cleaned_data["name"])
        except RefusedError as refusal:
            form.add_error("name", refusal.message)
        else:
            return redirect(table)
    own = request.user.programs.allowed_to_play().exclude(member__seat__table=table)
    context = {"table": table, "form": form, "own": own.select_related("member")}
    return render(request, "programs/invite.html", context)
