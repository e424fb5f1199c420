"""The standings for a program, a spreadsheet and a chat, and the link for a camera."""

import csv
import io
import re
from functools import cache
from typing import Any

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.models import SiteSettings
from accounts.names import name_key
from game.models import Entrant, Round, Tournament
from game.models.scoreboard import Scoreboard
from game.pictures.canvas import drawn_once
from game.pictures.podium import Step, podium_picture
from game.wording.names import DELETED

_TRUTHS = ("true", "false", "doğru", "yanlış")


@require_safe
@never_cache
def standings_json(request: HttpRequest, code: str) -> HttpResponse:
    board = Scoreboard(tournament := get_object_or_404(Tournament, code=code))
    document = {
        "name": tournament.name,
        "mode": tournament.mode,
        "finished": tournament.finished_at is not None,
        "standings": [
            {
                "name": " + ".join(_name(entrant) or DELETED for entrant in line.entrants),
                "points": line.standing.points,
                "rank": line.standing.rank,
                "wins": line.standing.wins,
                "missed": line.standing.missed,
                "score": line.percent,
            }
            for line in board.lines
        ],
        "rounds": [_tables(board, each) for each in board.rounds],
        "commitments": [each.deals.commitments if each.deals else None for each in board.rounds],
    }
    return JsonResponse(document, json_dumps_params={"ensure_ascii": False})


def _tables(board: Scoreboard, played: Round) -> list[dict[str, Any]]:
    return [
        {
            "match": table.match_code,
            "seats": list(map(_name, board.seated(table.seats))),
            "over": table.is_over,
        }
        for table in board.tables[played]
    ]


def _name(entrant: Entrant | None) -> str | None:
    """As in a record."""
    if entrant is None:
        return None
    return entrant.member.username if entrant.member else DELETED


@require_safe
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    """Excel needs the byte order mark to read UTF-8. A comma parts either fields or decimals."""
    delimiter, decimal = (",", ".") if request.GET.get("separator") == "comma" else (";", ",")
    board = Scoreboard(tournament := get_object_or_404(Tournament, code=code))
    file_name = SiteSettings.cached().file_name(f"{code}.csv")
    response = HttpResponse(
        "\N{BYTE ORDER MARK}",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )
    rows = csv.writer(response, delimiter=delimiter)
    rounds = [_("Round %(number)s") % {"number": each.number} for each in board.counted]
    totals = [_("Points"), _("Wins"), _("Rounds missed")]
    mean = [_("Score (%)")] if tournament.same_cards else []
    rows.writerow([_("Rank"), _("Player"), *mean, *totals, *rounds])
    for line in board.lines:
        standing = line.standing
        mean = [] if line.percent is None else [str(line.percent).replace(".", decimal)]
        figures = [standing.points, standing.wins, standing.missed, *standing.by_round]
        rows.writerow([standing.rank, _as_text(line.name), *mean, *figures])
    return response


def _as_text(name: str) -> str:
    """A name starts with a letter, so it is no formula. But Excel takes Nisan23 for a date."""
    return f"'{name}" if _values().fullmatch(name_key(name)) else name


@cache
def _values() -> re.Pattern[str]:
    months: set[str] = set()
    for language in dict(settings.LANGUAGES):
        with translation.override(language):
            months.update(name_key(str(month)) for month in (*MONTHS.values(), *MONTHS_3.values()))
    date = rf"({'|'.join(months)})-?[0-9][-0-9]*"
    return re.compile("|".join([date, *map(name_key, _TRUTHS)]))


@require_safe
@cache_control(max_age=60 * 60)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    board = Scoreboard(tournament := get_object_or_404(Tournament, code=code))
    if not board.podium:
        raise Http404
    day = date_format(timezone.localdate(board.rounds[0].started_at), "j F Y")
    steps = [
        Step(step.rank, step.figure, [list(map(str, line.entrants)) for line in step.lines])
        for step in board.podium
    ]
    png = podium_picture(str(tournament), f"{tournament.get_mode_display()} · {day}", steps)
    return HttpResponse(png, content_type="image/png")


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = request.build_absolute_uri(get_object_or_404(Tournament, code=code).get_absolute_url())
    return HttpResponse(_qr_svg(link), content_type="image/svg+xml")


@drawn_once
def _qr_svg(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()
