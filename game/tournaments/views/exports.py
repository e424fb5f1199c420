"""The standings for a program, a spreadsheet and a chat, the link for a camera, and the date."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

import icalendar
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
from game.pictures import BRASS, HEIGHT, WALNUT, WIDTH, Canvas, drawn_once, site_icon
from game.tournaments.models import REMINDER_BEFORE, Entrant, Round, Tournament
from game.tournaments.scoreboard import Scoreboard
from game.wording.names import DELETED

_A_DEAL = timedelta(minutes=4)  # about, with its share of the breaks
_TRUTHS = ("true", "false", "doğru", "yanlış")

_MIDDLE, _FLOOR, _GAP = WIDTH // 2, HEIGHT - 24, 12
_CEILING = 190  # of the names, under the titles
_STEPS = {1: (270, BRASS), 2: (210, "#d5d7d8"), 3: (160, "#e2b08a")}  # by rank
_WIDTHS = {1: 900, 2: 450, 3: 300}  # of a step, by how many there are
_LARGEST_NAME = 48
_LETTER = 0.55  # about how wide one is, by its size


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
@never_cache
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code, starts_at__isnull=False)
    assert tournament.starts_at is not None
    site, link = SiteSettings.cached(), request.build_absolute_uri(tournament.get_absolute_url())
    title = f"{site.name}: {tournament} ({tournament.get_mode_display()})"
    event = icalendar.Event()
    # An evening to which nobody came keeps its code for the next day.
    event.add("uid", f"{code}{tournament.day or ''}@{request.get_host()}")
    event.add("sequence", tournament.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at)
    event.add("duration", _A_DEAL * tournament.round_count * tournament.deal_count)
    event.add("summary", title)
    event.add("description", link)
    event.add("url", link)
    alarm = icalendar.Alarm(action="DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", -REMINDER_BEFORE)
    event.add_component(alarm)
    document = icalendar.Calendar(version="2.0", prodid="-//Batak//Tournaments//EN")
    document.add_component(event)
    disposition = content_disposition_header(True, site.file_name(f"{code}.ics"))
    return HttpResponse(
        document.to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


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


class Step(NamedTuple):
    rank: int
    figure: str
    teams: list[list[str]]  # all who share the rank, each a player or a pair


@drawn_once
def podium_picture(title: str, subtitle: str, steps: Sequence[Step]) -> bytes:
    canvas = Canvas()
    canvas.place(site_icon(84), (92, 92))
    canvas.write(title, (_MIDDLE, 88), 68, WIDTH - 320)
    canvas.write(subtitle, (_MIDDLE, 155), 36, WIDTH - 320, BRASS)
    width = _WIDTHS[len(steps)]
    from_left = [*steps[1:2], steps[0], *steps[2:]]
    for column, (rank, figure, teams) in enumerate(from_left):
        middle = _MIDDLE + (2 * column + 1 - len(steps)) * (width + _GAP) // 2
        height, colour = _STEPS[rank]
        top, corners = _FLOOR - height, (True, True, False, False)
        step = (middle - width // 2, top, middle + width // 2, _FLOOR)
        canvas.draw.rounded_rectangle(step, 20, colour, corners=corners)
        canvas.write(str(rank), (middle, top + 52), 84, width, WALNUT)
        canvas.write(figure, (middle, top + 120), 44, width, WALNUT)
        names = teams[0] if len(teams) == 1 else [" + ".join(team) for team in teams]
        size, rows = _fitted(names, width, top - _GAP - _CEILING)
        for index, row in enumerate(reversed(rows)):
            canvas.write(row, (middle, top - _GAP - size // 2 - size * index), size, width)
    return canvas.png()


def _fitted(names: Sequence[str], width: int, height: int) -> tuple[int, list[str]]:
    """The rows in which all the names can be written largest, and that size."""

    def layout(in_a_row: int) -> tuple[int, list[str]]:
        rows = [", ".join(names[at : at + in_a_row]) for at in range(0, len(names), in_a_row)]
        return min(_LARGEST_NAME, height // len(rows)), rows

    def as_written(size: int, rows: list[str]) -> float:
        return min(size, width / (_LETTER * max(map(len, rows))))

    return max(map(layout, range(1, len(names) + 1)), key=lambda each: as_written(*each))
