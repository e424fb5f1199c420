"""What the views of one tournament share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import members
from game.forms.tournaments import ButtonForm
from game.models import Tournament
from game.views.context import MemberRequest, button_login_required
from game.wording.refusals import RefusedError

View = Callable[..., HttpResponse]


def live_page(view: View) -> View:
    """The page asks for itself again with `?since=VERSION`, and hears 204 while nothing is new."""

    @require_safe
    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, code=code)
        if request.user.is_authenticated and request.user.fading_from_online:
            members.note_online([request.user.pk])
        if request.GET.get("since") == str(tournament.version):
            return HttpResponse(status=204)
        return view(request, tournament, **kwargs)

    return answer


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
            return redirect(then, code)

        return answer

    return decorate


def chosen(request: HttpRequest, field: str) -> int:
    """0, which names nothing, if the button sent none."""
    form = ButtonForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No such player or round.")
    return form.cleaned_data[field] or 0
