"""What anyone may press on a club's page, and the frame of every such button."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import members_only
from game.actions.clubs import managing, memberships
from game.actions.community import reports
from game.models import Club
from game.views.context import MemberRequest, button_login_required
from game.views.staff.access import staff_only
from game.wording.clubs import ClubReason
from game.wording.refusals import RefusedError

View = Callable[..., HttpResponse]
Act = Callable[[MemberRequest, Club], HttpResponse | None]


def about_a_club(view: Callable[..., HttpResponse]) -> View:
    """The view gets the club. Links and open pages outlive one that has closed."""

    @wraps(view)
    def answer(request: HttpRequest, code: str) -> HttpResponse:
        if club := Club.objects.select_related("manager").filter(code=code).first():
            return view(request, club)
        return render(request, "clubs/gone.html", status=HTTPStatus.NOT_FOUND)

    return answer


def button(then: str = "clubs:page") -> Callable[[Act], View]:
    """The view gets the club. What it is refused is said on the page that follows."""

    def decorate(act: Act) -> View:
        @require_POST
        @button_login_required
        @about_a_club
        @wraps(act)
        def answer(request: MemberRequest, club: Club) -> HttpResponse:
            try:
                return act(request, club) or redirect(then, club.code)
            except RefusedError as refusal:
                messages.error(request, refusal.message)
                was_handed_over = refusal.reason == ClubReason.NOT_MANAGER
                return redirect("clubs:page" if was_handed_over else then, club.code)

        return answer

    return decorate


@members_only
@button()
def join(request: MemberRequest, club: Club) -> None:
    memberships.join(club.pk, request.user)


@button()
def leave(request: MemberRequest, club: Club) -> HttpResponse:
    memberships.leave(club.pk, request.user)
    return redirect("clubs:list")


@button()
def report(request: MemberRequest, club: Club) -> None:
    if author := club.named_by:
        reports.report_title(request.user, author, club.name, club.get_absolute_url())
        messages.success(request, _("Thank you. The staff will look into it."))


@staff_only
@button()
def remove_name(request: MemberRequest, club: Club) -> None:
    managing.remove_name(club.pk, request.user)
