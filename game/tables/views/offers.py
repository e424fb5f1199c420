"""One who waits takes an offer of company."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from game.http import MemberRequest, button_login_required
from game.tables.actions import offers as actions
from game.tables.models import Table
from game.tables.views.table import go_to, opens_a_table


@require_POST
@button_login_required
@opens_a_table
def go_over(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    return go_to(request, lambda: actions.take(table.pk, request.user))
