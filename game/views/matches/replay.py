"""A finished match on the table again, with all hands open. Its link is all that it takes."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from game.engine.live.views import final_view
from game.models import Match
from game.updates.replay import replay_of
from game.updates.table import past_table_frame
from game.views.context import held_seat
from game.views.tables.table import page_setup


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(
        Match.objects.open_to(request.user).select_related("table"), code=code
    )
    own = match.players.filter(member=request.user.pk) if request.user.is_authenticated else ()
    frame = msgspec.to_builtins(past_table_frame(match))
    ending = final_view(match.state, match.result)
    context = {
        "match": match,
        "table": match.table,
        "setup": page_setup(match.table, [frame]) | {"kind": "replay"},
        "replay": {
            "ending": msgspec.to_builtins(ending),
            "deals": msgspec.to_builtins(replay_of(match.result)),
            "seat": next((player.seat for player in own), 0),
        },
    }
    return render(request, "game/replay.html", context | held_seat(request))
