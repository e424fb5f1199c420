"""One table's rules, for its page to show: those parts of the rules page that hold there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from game.engine.games import Game
from game.pages import charts
from game.pages.numbers import numbers
from game.tables.models import Table
from game.wording.games import option_words

# A game's own section comes before the one that it builds on.
SECTIONS = {
    "ihaleli": ("ihaleli",),
    "ihaleli-partners": ("ihaleli_partners", "ihaleli"),
    "gommeli": ("gommeli", "ihaleli"),
    "kozmaca": ("kozmaca",),
    "kozmaca-partners": ("kozmaca",),
}


@require_safe
def table_rules(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code)
    sections = (*SECTIONS.get(table.mode, ()), "basics", "claim")
    context = {
        **numbers(),
        "lowest_sealed_bid": table.game.bidding.lowest,
        "charts": charts,
        "game": table.game,
        "house_rules": _explained(table.house_rules, table.game),
        "sections": [f"pages/rules/{name}.html" for name in sections],
    }
    return render(request, "pages/table_rules.html", context)


def _explained(names: list[str], game: Game) -> list[tuple[str, str]]:
    """An option's help tells what it does when it is on. The clock, which comes last, has none."""
    helps = [str(option_words(name).help) if on else "" for name, on in game.house_rules.items()]
    return list(zip(names, [*helps, ""], strict=False))
