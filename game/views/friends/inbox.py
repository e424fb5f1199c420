from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.actions.community import inbox, invitations
from game.models.notices import KEPT_FOR
from game.views.context import MemberRequest, button_login_required, table_of
from game.wording.news.friends import Invitation
from game.wording.refusals import RefusedError

NOTICES_ON_A_PAGE = 20


@login_required
@require_safe
def inbox_page(request: MemberRequest) -> HttpResponse:
    """What it shows is read from then on. This once, it is still marked as new."""
    notices = request.user.notices.standing().select_related("sender").order_by("-pk")
    page = Paginator(notices, NOTICES_ON_A_PAGE).get_page(request.GET.get("page"))
    if new := [notice.pk for notice in page if notice.read_at is None]:
        inbox.mark_read(request.user, new)
    return render(request, "inbox/inbox.html", {"page": page, "days": KEPT_FOR.days})


@require_POST
@button_login_required
def open_notice(request: MemberRequest, pk: int) -> HttpResponse:
    member = request.user
    if (notice := member.notices.standing().filter(pk=pk).first()) is None:
        messages.error(request, _("That invitation is no longer open."))
        return redirect(table_of(request) or "home")
    inbox.mark_read(member, [pk])
    if not isinstance(notice.news, Invitation):
        return redirect(notice.link or "inbox")
    try:
        return redirect(invitations.accept(member, notice.about))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect(table_of(request) or "home")


@require_POST
@button_login_required
def dismiss(request: MemberRequest, pk: int) -> HttpResponse:
    """A call stops calling, and stays in the inbox."""
    if request.user.notices.filter(pk=pk).exists():
        inbox.mark_read(request.user, [pk])
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
