"""A round's tables and, with the same cards, what each of them made of every deal."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine.games import Game
from game.engine.match import SheetRow
from game.engine.tournament.ranking import deal_share
from game.matches.models import Match
from game.matches.views import tricks_against_bids
from game.tournaments.models import Round, Tournament
from game.tournaments.scoreboard import Scoreboard
from game.tournaments.views.pages import Place, places_of, player_context
from game.wording.cards import SUIT_NAMES


@require_safe
@never_cache
def round_page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    board = Scoreboard(tournament := get_object_or_404(Tournament, code=code))
    if not 1 <= number <= len(board.rounds):
        raise Http404
    shown = board.rounds[number - 1]
    places = places_of(board, board.tables[shown])
    context = {"board": board, "round": shown, **player_context(request, board)}
    if shown.deals and shown.deals.is_hidden:
        context["places"] = places  # No points, which would tell how the cards lie.
    else:
        context["results"] = [(place, _totals(tournament.game, place)) for place in places]
        if shown.deals:
            context |= _comparison(shown, places, request.GET.get("deal"))
    return render(request, "tournaments/round.html", context)


def _totals(game: Game, place: Place) -> list[dict[str, Any]]:
    assert place.played is not None
    score = place.played.score
    return [
        {
            "sitters": sitters,
            "points": score.total(side[0]),
            "missed": any(
                sitter.entrant and seat in score.missed
                for seat, sitter in zip(side, sitters, strict=True)
            ),
        }
        for side, sitters in zip(game.sides, place.sides, strict=True)
    ]


def _comparison(shown: Round, places: list[Place], asked: str | None) -> dict[str, Any]:
    game, numbers = shown.tournament.game, range(1, shown.tournament.deal_count + 1)
    deal = next((number for number in numbers if str(number) == asked), 1) - 1
    tables = [(place, place.played) for place in places if place.played]
    keys, scores = [table.match_id for _, table in tables], [table.score for _, table in tables]
    matches = Match.objects.filter(finished_at__isnull=False).defer("state_json").in_bulk(keys)
    rows = []
    for place, table in tables:
        if match := matches.get(table.match_id):
            row = match.result.sheet[deal]
            sides = [
                {
                    "sitters": sitters,
                    "points": table.score.points[deal][side[0]],
                    "percent": round(100 * deal_share(scores, table.score, deal, side[0])),
                    "tricks": tricks_against_bids(game, row, side),
                    "declares": row.declarer in side,
                }
                for side, sitters in zip(game.sides, place.sides, strict=True)
            ]
            rows.append({"number": place.number, "match": match, "sides": sides} | _trump(row))
    return {"deal_numbers": numbers, "deal": deal + 1, "comparison": rows}


def _trump(row: SheetRow) -> dict[str, Any]:
    return {"trump": row.trump, "trump_name": SUIT_NAMES[row.trump]} if row.trump else {}
