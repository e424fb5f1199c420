"""A solo match as a challenge: its invitation, its picture, and the results side by side."""

from itertools import pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import visitor_becomes_guest
from accounts.models import Member
from game.challenges import actions
from game.http import MemberRequest, button_login_required
from game.matches.models import Match, Player
from game.pictures import BRASS, MIDDLE, ROOM, Canvas, drawn_once
from game.tables.models import kept_apart_from
from game.tables.views.table import go_to, opens_a_table
from ledger.templatetags.numbers import grouped

MOST_LISTED = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: HttpRequest, code: str) -> HttpResponseBase:
    challenger = _challenger(code)
    offered = challenger.match
    if request.method == "POST":
        return _take_up(request, offered=offered)
    context = {
        "challenger": challenger,
        "has_score": _has_score(challenger),
        "table": offered.table,
        "link": request.build_absolute_uri(offered.challenge_url()),
    }
    if request.user.is_authenticated:
        context |= _results(challenger, request.user, request.GET.get("with"))
    return render(request, "challenges/challenge.html", context)


@visitor_becomes_guest(when=lambda request, offered: True)
@button_login_required
@opens_a_table
def _take_up(request: MemberRequest, offered: Match) -> HttpResponse:
    return go_to(request, lambda: actions.take_up(request.user, offered))


@require_safe
@cache_control(max_age=60 * 60)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    challenger = _challenger(code)
    if not _has_score(challenger):
        raise Http404
    game, points = challenger.match.table.get_mode_display(), grouped(challenger.points or 0)
    png = challenge_picture(str(challenger.name), str(game), points)
    return HttpResponse(png, content_type="image/png")


def _challenger(code: str) -> Player:
    players = Player.objects.select_related("member", "match__table")
    return get_object_or_404(players, match__in=Match.objects.challenges().filter(code=code))


def _results(challenger: Player, viewer: Member, chosen: str | None) -> dict[str, Any]:
    """They are for the challenger, and for those who have finished a try."""
    tries = Player.objects.first_tries_at(challenger.match_id).select_related("member", "match")
    own = tries.filter(member=viewer).first()
    is_challenger = viewer == challenger.member
    was_dropped = bool(own and own.match.cancelled_at)
    if not (is_challenger or was_dropped or (own and own.points is not None)):
        return {"has_begun": own is not None}
    welcome = tries.finished().exclude(member__in=kept_apart_from(viewer))
    takers = list(welcome.order_by("forfeited", "-points", "pk")[:MOST_LISTED])
    scored = list(filter(_is_own_work, takers))
    own_counts = bool(own and not was_dropped and _is_own_work(own))
    newest = max(scored, key=lambda taker: taker.pk, default=None)
    rival = next((t for t in scored if str(t.pk) == chosen), own if own_counts else newest)
    if not _has_score(challenger):
        rival = None
    return {
        "is_challenger": is_challenger,
        "has_played": True,
        "own_is_unfinished": own and not own_counts,
        "takers": scored,
        "unfinished": [taker for taker in takers if taker not in scored],
        "rival": rival,
        "pair": rival and [challenger, rival],
        "deals": rival and list(zip(_by_deal(challenger), _by_deal(rival), strict=True)),
    }


def _has_score(challenger: Player) -> bool:
    return _is_own_work(challenger) and not challenger.had_help


def _is_own_work(player: Player) -> bool:
    return player.match.result.is_own_work(player.seat)


def _by_deal(player: Player) -> list[int]:
    """In a game of pairs, the pair's points."""
    totals = [0, *(row[player.seat] for row in player.match.result.running_totals)]
    return [after - before for before, after in pairwise(totals)]


@drawn_once
def challenge_picture(name: str, game: str, points: str) -> bytes:
    """Its cards lie face down, since it must give none away."""
    canvas = Canvas()
    canvas.flank_with_cards()
    canvas.write(game, (MIDDLE, 95), 48, ROOM)
    canvas.write(name, (MIDDLE, 195), 80, ROOM)
    canvas.write(_("%(points)s points") % {"points": points}, (MIDDLE, 320), 130, ROOM, BRASS)
    canvas.write(_("The same cards, the same bots."), (MIDDLE, 455), 44, ROOM)
    canvas.write(_("Can you do better?"), (MIDDLE, 525), 60, ROOM, BRASS)
    return canvas.png()
