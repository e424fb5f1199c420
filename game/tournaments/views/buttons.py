"""The frame of every button on a tournament's pages."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from game.http import MemberRequest, View, button_login_required
from game.refusals import RefusedError
from game.tournaments.forms import ButtonForm
from game.tournaments.models import Tournament
from game.tournaments.refusals import TournamentReason


def button(then: str = "tournaments:page") -> Callable[[Callable[..., None]], View]:
    """The view gets the tournament. What it is refused is said on the page that follows."""

    def decorate(act: Callable[..., None]) -> View:
        @require_POST
        @button_login_required
        @wraps(act)
        def answer(request: MemberRequest, code: str) -> HttpResponse:
            try:
                act(request, get_object_or_404(Tournament, code=code))
            except RefusedError as refusal:
                messages.error(request, refusal.message)
                if refusal.reason in (TournamentReason.NOT_ORGANISER, TournamentReason.ENDED):
                    return redirect("tournaments:page", code)
            return redirect(then, code)

        return answer

    return decorate


def chosen(request: HttpRequest, field: str) -> int:
    """0, which names nothing, if the button sent none."""
    form = ButtonForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No such player or round.")
    return form.cleaned_data[field] or 0
