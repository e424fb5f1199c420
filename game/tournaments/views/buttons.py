"""The frame of every button on a tournament's pages."""

from functools import partial, wraps

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from game.http import View, button_about
from game.tournaments.forms import ButtonForm
from game.tournaments.models import Tournament
from game.tournaments.refusals import TournamentReason


def _about_a_tournament(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, code: str) -> HttpResponse:
        return view(request, get_object_or_404(Tournament, code=code))

    return answer


_NOT_THEIRS = (TournamentReason.NOT_ORGANISER, TournamentReason.ENDED)
button = partial(button_about, _about_a_tournament, "tournaments:page", _NOT_THEIRS)


def chosen(request: HttpRequest, field: str) -> int:
    """0, which names nothing, if the button sent none."""
    form = ButtonForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No such player or round.")
    return form.cleaned_data[field] or 0
