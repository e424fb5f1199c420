from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.engine.games import MODES
from game.friends.whereabouts import circle
from game.wording.games import modes
from ledger.leaderboards import Board
from ledger.models import Period, Rating
from ledger.skill import PROVISIONAL_MATCHES

TALLIES = {"gold": _("Gold won"), "wins": _("Wins")}
BOARDS = dict(modes()) | TALLIES


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    """A board or a period that is not on offer, as from an old bookmark, gives the default."""
    name = request.GET.get("board", "")
    if name not in BOARDS:
        name = _first_game_played()
    context: dict[str, Any] = {"boards": BOARDS, "name": name, "needed": PROVISIONAL_MATCHES}

    members = circle(request)

    def narrowed(board: Board) -> Board:
        return board if members is None else board.among(members)

    if name in TALLIES:
        period = next((p for p in Period if p == request.GET.get("period")), Period.WEEK)
        board = narrowed(Board.of_tallies(name, period))
        context |= {"periods": list(Period), "period": period}
    else:
        board = narrowed(Board.of_ratings(name))
    if request.user.is_authenticated:
        context["own_row"] = board.row_of(request.user)
        if context["own_row"] is None and name not in TALLIES:
            context["own_rating"] = request.user.ratings.filter(game=name).first()
    page, rows = board.page(request.GET.get("page"))
    context |= {"page": page, "rows": rows, "among_friends": members is not None}

    if name not in TALLIES and page.number == 1:
        provisional = narrowed(Board.of_ratings(name, provisional=True))
        its_page, its_rows = provisional.page(request.GET.get("provisional"))
        context |= {"provisional_page": its_page, "provisional": its_rows}
    return render(request, "profiles/leaderboard.html", context)


def _first_game_played() -> str:
    """So that a new site's first rated match shows, whichever game it was."""
    played = (mode for mode in MODES if Rating.objects.filter(game=mode).exists())
    return next(played, next(iter(MODES)))
