"""A finished match's page, replay and record. Its link is all that it takes to open them."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from msgspec import Struct

from accounts.models import SiteSettings
from game import signals
from game.engine.cards import Cards, Suit
from game.engine.deal import Phase
from game.engine.games import Game
from game.engine.live.recording import Result
from game.engine.live.views import final_view
from game.engine.match import MatchState, SheetRow
from game.engine.records.positions import positions
from game.engine.seats import BySeat, Seat, Side
from game.engine.standings import forfeits
from game.engine.views import DealView, deal_view
from game.matches.models import Match
from game.sockets.updates.table import past_table_frame
from game.tables.context import held_seat
from game.tables.models import Kind
from game.tables.views.table import page_setup
from game.wording.names import player_name
from game.wording.scores import MINUSES


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("table"), code=code)
    if match.finished_at is None and match.cancelled_at is None:
        return redirect(match.table)
    if match.finished_at and match.table.deals_id and not match.is_open_to(request.user):
        return render(request, "matches/hidden.html", {"table": match.table})
    context = {"match": match, **(_result(match) if match.finished_at else {})}
    if request.user.is_authenticated:
        context["played"] = played = match.players.filter(member=request.user.pk).exists()
        is_solo = played and match.table.kind == Kind.PRACTICE
        context["is_challenge"] = is_solo and Match.objects.challenges().contains(match)
    return render(request, "matches/match.html", context | held_seat(request))


def _result(match: Match) -> dict[str, Any]:
    result = match.result
    final, players, changes = result.standings, match.players_by_seat(), match.rating_changes()
    game = match.state.terms.game
    names = [player_name(each.name if each else None, seat) for seat, each in enumerate(players)]
    barred = set(match.table.barred.values_list("pk", flat=True)) if match.table.competition else ()
    removed = {seat for seat, each in enumerate(players) if each and each.member_id in barred}

    def seat_result(seat: int) -> dict[str, Any]:
        player, state = players[seat], match.state.players[seat]
        return {
            "name": names[seat],
            "partners": [names[each] for each in game.side_of(seat) if each != seat],
            "player": player,
            "place": final.places[seat],
            "total": final.totals[seat],
            "forfeited": seat in final.forfeits,
            "removed": seat in removed,
            "deserted": state.counted_as_left,
            "rating": changes.get(player.member_id) if player and player.member_id else None,
        }

    def entry(row: SheetRow, side: Side) -> dict[str, Any]:
        scorers, minuses = [seats[0] for seats in _bidders(game, side)], row.minuses(game)
        return {
            "points": sum(row.points[seat] for seat in scorers),
            "minuses": [MINUSES[minus].label for seat in scorers if (minus := minuses[seat])],
            "tricks": tricks_against_bids(game, row, side),
            "forced": row.forced and row.declarer in side,
            "left": not set(side).isdisjoint(set(row.left) - removed),
            "removed": not removed.intersection(side).isdisjoint(row.left),
        }

    seats = list(map(seat_result, game.every_seat))
    return {
        "seats": [seats[seat] for side in game.sides for seat in side],  # partners together
        "uncounted": [s["name"] for s in seats if s["rating"] and not s["rating"].counted],
        "sides": [[seats[seat] for seat in side] for side in game.sides],
        "deals": [(row.trump, [entry(row, side) for side in game.sides]) for row in result.sheet],
        "record": msgspec.json.encode(result.record).decode(),
    }


def _bidders(game: Game, side: Side) -> list[Side]:
    """A pair either plays one contract for the same points, or each partner their own bid."""
    return [side] if game.pair_points_shared else [(seat,) for seat in side]


def tricks_against_bids(game: Game, row: SheetRow, side: Side) -> list[str]:
    return [_tricks_against_bid(row, seats) for seats in _bidders(game, side)]


def _tricks_against_bid(row: SheetRow, seats: Side) -> str:
    won = sum(row.tricks[seat] for seat in seats)
    bids = [row.bids[seat] for seat in seats if row.bids[seat] is not None]
    return "/".join(map(str, [won, *bids]))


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
    member = request.user if own else None
    signals.showing_replay.send(Match, match=match, replay=context["replay"], member=member)
    return render(request, "matches/replay.html", context | held_seat(request))


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    """Only of a finished match, since it shows every hand and secret."""
    match = get_object_or_404(Match.objects.open_to(request.user), code=code)
    name = SiteSettings.cached().file_name(f"{code}.json")
    return HttpResponse(
        msgspec.json.encode(match.named_record()) + b"\n",
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


# A finished match, position by position. The engine works each out; the browser holds no rules.


class MoveMade(Struct):
    seat: Seat
    move: str
    source: str


class Position(Struct):
    """A deal only grows, so its calls, cards and tricks so far are counts into its end."""

    after: MoveMade | None  # None as the cards are dealt
    phase: Phase
    to_move: tuple[Seat, ...]
    trump: Suit | None
    calls: int
    buried: int
    plays: int
    tricks: int
    kitty_left: int
    open_hand: Seat | None
    forfeits: tuple[Seat, ...]


class DealReplay(Struct):
    hands: BySeat[Cards]
    kitty: Cards
    positions: list[Position]
    end: DealView
    row: SheetRow
    totals: BySeat[int]  # with this deal


def replay_of(result: Result) -> list[DealReplay]:
    return [_deal_replay(result, stages) for stages in positions(result.record)]


def _deal_replay(result: Result, stages: list[MatchState]) -> DealReplay:
    index, deals = stages[0].deal_index, [stage.deal for stage in stages]
    moves = zip(result.record.deals[index].moves, result.sources[index], strict=True)
    made = [MoveMade(*move, source) for move, source in moves]
    return DealReplay(
        hands=deals[0].hands,
        kitty=deals[0].kitty,
        positions=list(map(_position, stages, [None, *made])),
        end=deal_view(deals[-1], None),
        row=result.sheet[index],
        totals=result.running_totals[index],
    )


def _position(stage: MatchState, after: MoveMade | None) -> Position:
    deal = stage.deal
    return Position(
        after=after,
        phase=deal.phase,
        to_move=deal.to_move,
        trump=deal.trump,
        calls=len(deal.calls),
        buried=len(deal.buried),
        plays=len(deal.plays),
        tricks=len(deal.winners),
        kitty_left=0 if deal.kitty_taken else len(deal.kitty),
        open_hand=deal.open_seat,
        forfeits=forfeits(stage),
    )
