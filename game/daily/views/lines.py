"""Two lines of play of a day's cards, side by side, and the move at which they parted."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.daily.models import DailyMatch
from game.daily.views.boards import match_or_404, own_attempt
from game.engine.daily import LENGTH, SEAT
from game.engine.deal import Deal
from game.engine.live.recording import Result
from game.engine.moves import Bury, Call, Move, NameTrump, Play, parse_move
from game.engine.records.positions import parting, positions
from game.engine.views import deal_view
from game.matches.models import Match
from game.wording.cards import SUIT_NAMES, Face, Text, call_name
from game.wording.coach import move_name
from game.wording.names import BOT_NAMES


class Line(NamedTuple):
    name: str
    result: Result
    match: Match | None = None  # The expert's line has no match.

    @property
    def total(self) -> int:
        return self.result.standings.totals[SEAT]


class Shown(NamedTuple):
    """A call, a trump or a card."""

    label: Text | Face
    is_own: bool  # from the players' seat
    is_parting: bool
    takes_trick: bool = False


@dataclass
class Column:
    """One deal of a line."""

    line: Line
    index: int
    parts_at: int | None

    @cached_property
    def stages(self) -> list[Deal]:
        stages = next(islice(positions(self.line.result.record), self.index, None))
        return [stage.deal for stage in stages]

    @cached_property
    def moves(self) -> list[tuple[int, Move]]:
        recorded = self.line.result.record.deals[self.index].moves
        return [(seat, parse_move(text)) for seat, text in recorded]

    @property
    def points(self) -> int:
        return self.line.result.sheet[self.index].points[SEAT]

    @property
    def choice(self) -> Text:
        assert self.parts_at is not None
        return move_name(self.moves[self.parts_at][1])

    @property
    def replay_url(self) -> str | None:
        match = self.line.match
        return match.replay_url(self.index, self.parts_at or 0, SEAT) if match else None

    def shown(self, kind: type[Move]) -> list[Shown]:
        return [
            Shown(_label(move), seat == SEAT, index == self.parts_at)
            for index, (seat, move) in enumerate(self.moves)
            if isinstance(move, kind)
        ]

    def tricks(self) -> list[list[Shown]]:
        end, cards = self.stages[-1], self.shown(Play)
        seats = end.game.seats
        marked = [
            card._replace(takes_trick=played.seat == end.winners[number // seats])
            for number, (card, played) in enumerate(zip(cards, end.plays, strict=True))
        ]
        return [marked[first : first + seats] for first in range(0, len(marked), seats)]


@require_safe
@never_cache
def lines(request: HttpRequest, day: date, mode: str) -> HttpResponse:
    match = match_or_404(day, mode)
    on_offer = _lines(request, match)
    if len(on_offer) < 2:
        messages.info(request, _("There are no two lines to compare yet."))
        return redirect(match)
    first = on_offer.pop(next(iter(on_offer)))
    against = name if (name := request.GET.get("against")) in on_offer else next(iter(on_offer))
    second, game = on_offer[against], match.terms.game

    deals = zip(first.result.record.deals, second.result.record.deals, strict=True)
    partings = [parting(game, *pair) for pair in deals]
    columns = [
        (Column(first, index, at and at.first), Column(second, index, at and at.second))
        for index, at in enumerate(partings)
    ]
    left, right = columns[_deal_index(request, columns)]
    context = {
        "daily": match,
        "rivals": on_offer,
        "against": against,
        "deals": columns,
        "left": left,
        "right": right,
        "rows": _rows(left, right),
        "position": None if left.parts_at is None else _position(left, right),
    }
    return render(request, "daily/lines.html", context)


def _lines(request: HttpRequest, match: DailyMatch) -> dict[str, Line]:
    """Those that the viewer may see. Until the day ends: their own and the expert's, or none."""
    found, own = {}, own_attempt(request, match)
    if own and own.finished:
        found["own"] = Line(_("You"), own.match.result, own.match)
    elif not match.is_over:
        return {}
    ranked = match.attempts.on_the_board().best_first().select_related("member", "match")
    if match.is_over and (best := ranked.first()) and best != own:
        found["best"] = Line(best.member.username, best.match.result, best.match)
    if match.expert:
        found["expert"] = Line(_("Expert"), match.expert)
    return found


def _deal_index(request: HttpRequest, columns: list[tuple[Column, Column]]) -> int:
    """Unless another is asked for, the one that made the most difference."""
    numbers = {str(index + 1): index for index in range(LENGTH)}
    gaps = [abs(left.points - right.points) for left, right in columns]
    return numbers.get(request.GET.get("deal", ""), gaps.index(max(gaps)))


def _rows(left: Column, right: Column) -> list[tuple[str, tuple[list[Shown], list[Shown]]]]:
    kinds: dict[str, type[Move]] = {_("Bidding"): Call, _("Trump"): NameTrump, _("Buried"): Bury}
    before_play = [(title, (left.shown(kind), right.shown(kind))) for title, kind in kinds.items()]
    tricks = enumerate(zip(left.tricks(), right.tricks(), strict=True), start=1)
    return [
        *((title, cells) for title, cells in before_play if any(cells)),
        *((_("Trick %(number)s") % {"number": number}, cells) for number, cells in tricks),
    ]


def _position(left: Column, right: Column) -> dict[str, Any]:
    """What the player saw as the lines parted, with both choices marked."""
    assert left.parts_at is not None
    assert right.parts_at is not None
    deal, (due, _move) = left.stages[left.parts_at], left.moves[left.parts_at]
    chosen = (left.moves[left.parts_at][1], right.moves[right.parts_at][1])
    cards = {move.card for move in chosen if isinstance(move, Play | Bury)}
    if isinstance(chosen[0], Bury):  # The hand as it was before the first of them.
        deal = left.stages[left.parts_at - len(deal.buried)]
    view = deal_view(deal, SEAT)
    return {
        "view": view,
        "trick_number": len(view.winners) + 1,
        "trump_name": view.trump and SUIT_NAMES[view.trump],
        "calls": [(BOT_NAMES[seat], call_name(bid)) for seat, bid in view.calls if seat != SEAT],
        "played": [("" if s == SEAT else BOT_NAMES[s], Face(card)) for s, card in view.trick],
        "holder": None if due == SEAT else BOT_NAMES[due],
        "hand": [Face(card, card in cards) for card in deal.hands[due]],
    }


def _label(move: Move) -> Text | Face:
    return Face(move.card) if isinstance(move, Play | Bury) else move_name(move)
