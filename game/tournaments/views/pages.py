"""A tournament's own page, its forms for a television and for paper, and its rounds' pages."""

from typing import Any, NamedTuple

from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.formats import get_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member
from game.chat.models import MAX_LENGTH
from game.engine.games import Game
from game.engine.tournament.ranking import deal_share
from game.matches.models import Match
from game.matches.views import tricks_against_bids
from game.sockets.watching import stamp
from game.tournaments import public
from game.tournaments.actions import planning
from game.tournaments.models import Entrant, Round, RoundTable, Tournament
from game.tournaments.scoreboard import Scoreboard
from game.wording.cards import SUIT_NAMES
from game.wording.names import BOT_NAMES

LISTED = 50  # of a member's own tournaments
# Between a player's refreshes, for each who has joined: so all together ask for ten pages a second.
REST_MILLIS = 100


# With `request`, `tournament` and its page's `context`, to which a receiver adds its own part.
showing_tournament = Signal()

# With `viewer`, who is None for a visitor, and the `context` of the public list.
showing_list = Signal()


class Sitter(NamedTuple):
    name: str
    entrant: Entrant | None

    def __str__(self) -> str:
        return self.name


class Place(NamedTuple):
    """A table, of a round or of the draw."""

    number: int
    sides: list[list[Sitter]]
    played: RoundTable | None = None


def place_of(
    board: Scoreboard, number: int, keys: list[int | None], played: RoundTable | None = None
) -> Place:
    seated = board.seated(keys)
    sitters = [Sitter(str(each or BOT_NAMES[seat]), each) for seat, each in enumerate(seated)]
    sides = [[sitters[seat] for seat in side] for side in board.tournament.game.sides]
    return Place(number, sides, played)


def places_of(board: Scoreboard, tables: list[RoundTable]) -> list[Place]:
    return [place_of(board, table.number, table.seats, table) for table in tables]


def player_context(request: HttpRequest, board: Scoreboard) -> dict[str, Any]:
    """For the pages on which a player may wait for the next round."""
    tournament = board.tournament
    organises = request.user.is_authenticated and tournament.organiser_id == request.user.pk
    seat = tournament.seats_in_play().filter(member=request.user.pk).first()
    return {
        "tournament": tournament,
        "organises": organises,
        "table": seat and seat.table,
        "rest": 0 if organises else REST_MILLIS * len(board.playing),
    }


def _progress(board: Scoreboard) -> dict[str, Any]:
    tournament, under_way = board.tournament, board.under_way
    tables = board.tables[under_way] if under_way else []
    return {
        "tournament": tournament,
        "board": board,
        "under_way": under_way,
        "places": places_of(board, tables),
        "still_playing": sum(not table.is_over for table in tables),
        "has_room": tournament.has_rounds_left and len(board.playing) < tournament.places,
    }


def _next_table(board: Scoreboard, own: Entrant) -> dict[str, Any]:
    for number, keys in enumerate(board.tournament.draw or (), start=1):
        if own.pk in keys:
            sides = place_of(board, number, keys).sides
            ours = next(side for side in sides if own in [sitter.entrant for sitter in side])
            return {
                "table": number,
                "partner": next((each.name for each in ours if each.entrant != own), None),
                "opponents": [each.name for side in sides if side is not ours for each in side],
            }
    return {}


def _away(board: Scoreboard, viewer_id: int | None) -> set[int]:
    """The keys of entrants. One who hides is away for all but the organiser and themselves."""
    sees_all = viewer_id is not None and viewer_id == board.tournament.organiser_id

    def is_here(member: Member) -> bool:
        return member.is_online and (sees_all or not member.hides_online or member.pk == viewer_id)

    return {
        key for key, each in board.entrants.items() if not (each.member and is_here(each.member))
    }


def arrivals_stamp(board: Scoreboard, viewer_id: int | None) -> str:
    """Of what the page shows that changes no version: names, who is here, and the hour's coming."""
    tournament = board.tournament
    organiser_id = viewer_id if viewer_id == tournament.organiser_id else None
    away = sorted(_away(board, organiser_id)) if _shows_who_is_here(board) else []
    return stamp([list(map(str, board.entrants.values())), away, tournament.is_far_off])


def _shows_who_is_here(board: Scoreboard) -> bool:
    return not (board.counted or board.tournament.day)


def show(request: HttpRequest, tournament: Tournament, unsent: str = "") -> HttpResponse:
    board = Scoreboard(tournament)
    own = board.entrant_of(request.user.pk)
    link = request.build_absolute_uri(tournament.get_absolute_url())
    podium = (
        f"{step.rank}. {line.name} ({step.figure})" for step in board.podium for line in step.lines
    )
    context: dict[str, Any] = {
        "link": link,
        "invitation": f"{tournament}\n{link}",
        "outcome": "\n".join([str(tournament), *podium, link]),
        "own": own,
        "own_line": next((line for line in board.lines if own in line.entrants), None),
        "next": _next_table(board, own) if own and own.is_playing else {},
        "unsent": unsent,
        "has_decimal_point": get_format("DECIMAL_SEPARATOR") == ".",
        "longest_line": MAX_LENGTH,
        "arrivals_stamp": arrivals_stamp(board, request.user.pk),
    }
    if _shows_who_is_here(board):
        context["away"] = _away(board, request.user.pk)
    context |= _progress(board) | player_context(request, board)
    showing_tournament.send(Tournament, request=request, tournament=tournament, context=context)
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    return show(request, get_object_or_404(Tournament, code=code))


@require_safe
@never_cache
def television(request: HttpRequest, code: str) -> HttpResponse:
    """It takes nobody to a table, though it may run under a player's login."""
    board = Scoreboard(get_object_or_404(Tournament, code=code))
    return render(request, "tournaments/television.html", _progress(board))


@require_safe
def printable(request: HttpRequest, code: str) -> HttpResponse:
    board = Scoreboard(get_object_or_404(Tournament, code=code))
    return render(request, "tournaments/print.html", _progress(board))


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    viewer = request.user if request.user.is_authenticated else None
    if not Tournament.objects.evenings().open().exists():
        planning.plan()  # A new site may show this page before its workers are up.
    context = {"listed": public.open_tournaments(viewer), "own": _own(viewer) if viewer else []}
    showing_list.send(Tournament, viewer=viewer, context=context)
    return render(request, "tournaments/list.html", context)


def _own(member: Member) -> list[tuple[Tournament, Entrant | None]]:
    latest = list(Tournament.objects.of(member).order_by("-pk")[:LISTED])
    entered = {each.tournament_id: each for each in member.entered.filter(tournament__in=latest)}
    latest.sort(key=lambda each: each.finished_at is not None)
    return [(each, entered.get(each.pk)) for each in latest]


# A round's tables and, with the same cards, what each of them made of every deal.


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
            trump = {"trump": row.trump, "trump_name": row.trump and SUIT_NAMES[row.trump]}
            rows.append({"number": place.number, "match": match, "sides": sides, **trump})
    return {"deal_numbers": numbers, "deal": deal + 1, "comparison": rows}
