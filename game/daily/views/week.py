from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.daily.forms import WeekForm
from game.daily.models import ONE_DAY, WeekScore, monday_of, today
from game.daily.views.overview import daily_modes
from game.engine import daily
from game.friends.whereabouts import circle
from ledger.leaderboards import Board

ONE_WEEK = 7 * ONE_DAY


@require_safe
@never_cache
def week(request: HttpRequest) -> HttpResponse:
    """A board or a week that is not on offer, as from an old bookmark, gives the default."""
    mode = name if (name := request.GET.get("board")) in daily.MODES else daily.MODES[0]
    monday = _monday(request)
    scores = WeekScore.objects.filter(mode=mode)
    entrants = scores.filter(monday=monday)
    if (members := circle(request)) is not None:
        entrants = entrants.filter(member__in=members)
    board = Board(entrants, "score")
    own_row = board.row_of(request.user) if request.user.is_authenticated else None
    page, rows = board.page(request.GET.get("page"))
    context = {
        "modes": daily_modes(),
        "mode": mode,
        "monday": monday,
        "sunday": monday + 6 * ONE_DAY,
        "earlier": scores.order_by("-monday").filter(monday__lt=monday).values("monday").first(),
        "later": monday + ONE_WEEK if monday < monday_of(today()) else None,
        "own_row": own_row,
        "page": page,
        "rows": rows,
        "best_days": daily.BEST_DAYS,
    }
    return render(request, "daily/week.html", context)


def _monday(request: HttpRequest) -> date:
    form = WeekForm(request.GET)
    return monday_of(min(form.cleaned_data["week"], today()) if form.is_valid() else today())
