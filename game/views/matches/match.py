"""A match that has ended. Its link is all that it takes to open it."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.models import Match
from game.wording.names import player_name


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("table"), code=code)
    if match.finished_at is None and match.cancelled_at is None:
        return redirect(match.table)
    context = {"match": match, **(_result(match) if match.finished_at else {})}
    if request.user.is_authenticated:
        context["played"] = match.players.filter(member=request.user.pk).exists()
    return render(request, "game/match.html", context)


def _result(match: Match) -> dict[str, Any]:
    result = match.result
    final, players, changes = result.standings, match.players_by_seat(), match.rating_changes()

    def seat_result(seat: int) -> dict[str, Any]:
        player = players[seat]
        return {
            "name": player_name(player.name if player else None, seat),
            "player": player,
            "place": final.places[seat],
            "total": final.totals[seat],
            "forfeited": seat in final.forfeits,
            "rating": changes.get(player.member_id) if player and player.member_id else None,
        }

    deals = [
        (row.trump, zip(row.points, row.tricks, row.bids, strict=True)) for row in result.sheet
    ]
    return {
        "seats": list(map(seat_result, range(len(players)))),
        "deals": deals,
        "record": msgspec.json.encode(result.record).decode(),
    }
