"""A member's profile: ratings, matches, and how the viewer has fared against them."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Friendship, Member
from game.engine.games import MODES
from game.matches.models import Player
from game.moderation.models import Ground
from game.reviews.report import progress
from game.skill.career import career
from game.wording.games import Mode, modes
from game.wording.names import seat_names
from ledger.leaderboards import Board
from ledger.models import Rating, RatingChange
from ledger.skill import STARTING_RATING

MATCHES_ON_A_PAGE = 15

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 150


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.named(name))
    ratings = {rating.game: rating for rating in member.ratings.all()}
    listed = member.played.finished().visible_to(request.user.pk).order_by("-pk")
    page = Paginator(listed.values_list("pk", flat=True), MATCHES_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "member": member,
        "career": member.played.known_to(request.user.pk).career(),
        "ratings": [
            _rated(member, mode, ratings[mode.value]) for mode in modes() if mode.value in ratings
        ],
        "unrated": [mode for mode in modes() if mode.value not in ratings],
        "skill": career(member),
        "page": page,
        "history": _history(member, list(page)),
    }
    if request.user == member:
        context["progress"] = progress(member)
    elif request.user.is_authenticated:
        block = request.user.blocks.filter(other=member).first()
        context |= {
            "grounds": list(Ground),
            "own_block": block,
            "friendship": Friendship.objects.between(request.user, member).first(),
            "head_to_head": head_to_head(request.user, member),
        }
    return render(request, "profiles/profile.html", context)


def _rated(member: Member, mode: Mode, rating: Rating) -> dict[str, Any]:
    section = {"mode": mode, "rating": rating, "chart": rating_chart(rating)}
    board = Board.of_ratings(mode.value)
    if not rating.provisional and (row := board.row_of(member)):
        section |= {"rank": row.rank, "ranked": board.size}
    return section


def _history(member: Member, player_ids: list[int]) -> list[dict[str, Any]]:
    own = Player.objects.filter(pk__in=player_ids).select_related("match__table", "judgement")
    players = list(own.defer("match__state_json", "match__result_json").order_by("-pk"))
    names: dict[int, dict[int, str | None]] = {player.match_id: {} for player in players}
    sat_there = Player.objects.filter(match__in=names)
    for match_id, seat, name in sat_there.values_list("match", "seat", "member__username"):
        names[match_id][seat] = name
    rated = RatingChange.objects.filter(
        match_code__in=[player.match.code for player in players], rating__member=member
    )
    changes = dict(rated.values_list("match_code", "change"))

    def row(player: Player) -> dict[str, Any]:
        others = seat_names(names[player.match_id], player.match.table.game.seats)
        del others[player.seat]
        return {"player": player, "others": others, "change": changes.get(player.match.code)}

    return list(map(row, players))


def head_to_head(viewer: Member, other: Member) -> dict[str, int]:
    """The viewer's matches as a `partner` and how many were `won`, and the rest by their places."""
    groups = (
        viewer.played.finished()
        .filter(match__players__member=other)
        .values_list("match__table__mode", "seat", "match__players__seat", "place", "forfeited")
        .annotate(their_place=F("match__players__place"), matches=Count("pk"))
    )
    record: Counter[str] = Counter()
    for mode, seat, their_seat, place, forfeited, their_place, matches in groups:
        if their_seat in MODES[mode].side_of(seat):
            record["partner"] += matches
            record["won" if place == 1 and not forfeited else "lost"] += matches
        else:
            record["rival"] += matches
            outcome = "ahead" if place < their_place else "behind"
            record["level" if place == their_place else outcome] += matches
    return dict(record)


# A rating from match to match, as the coordinates of a line.


class Chart(NamedTuple):
    points: str  # for an SVG polyline
    lowest: int
    highest: int
    since: datetime
    until: datetime
    width: int = WIDTH
    height: int = HEIGHT


def rating_chart(rating: Rating) -> Chart:
    changes = rating.changes.order_by("pk")
    values = [STARTING_RATING, *changes.values_list("value", flat=True)]
    lowest, highest, last = min(values), max(values), len(values) - 1
    drawn = sorted({*range(0, last, last // MOST_POINTS + 1), last})

    def point(index: int) -> str:
        rise = (values[index] - lowest) / (highest - lowest) if highest > lowest else 0.5
        return f"{round(WIDTH * index / last)},{round(HEIGHT * (1 - rise))}"

    times = changes.values_list("made_at", flat=True)
    return Chart(" ".join(map(point, drawn)), lowest, highest, times[0], times.reverse()[0])
