"""Today's matches, for their own page and for the lobby, past days, and the button to play one."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import compiled
from accounts.guests import visitor_becomes_guest
from accounts.models import Member
from game.daily import actions
from game.daily.forms import DailyForm
from game.daily.models import ONE_DAY, Attempt, DailyMatch, WeekScore, end_of, today
from game.engine import daily
from game.http import MemberRequest, showing_refusal
from game.pages.numbers import numbers
from game.tables.models import Status
from game.tables.views.table import opens_a_table
from game.wording.games import Mode, modes

DAYS_ON_A_PAGE = 14

Viewer = Member | AnonymousUser


class Offer(NamedTuple):
    """One game's match on one day, and how far the viewer has got with it."""

    day: date
    mode: Mode
    attempt: Attempt | None


def daily_modes() -> list[Mode]:
    return [mode for mode in modes() if mode.value in daily.MODES]


def daily_card(viewer: Viewer) -> dict[str, Any]:
    """In one query. A guest is offered yesterday's matches."""
    now = today()
    attempts = _attempts(viewer, now - ONE_DAY, now)
    day = now - ONE_DAY if viewer.is_authenticated and viewer.is_guest else now
    offers = [Offer(day, mode, attempts.get((day, mode.value))) for mode in daily_modes()]
    return {
        "day": day,
        "is_over": day < now,
        "offers": offers,
        "next_step": _next_step([offer.attempt for offer in offers]),
        # Yesterday's streak is alive until today ends.
        "streak": max((attempt.streak for attempt in attempts.values()), default=0),
    }


@require_safe
@never_cache
def todays(request: HttpRequest) -> HttpResponse:
    card = daily_card(request.user)
    matches = actions.matches_of(card["day"])
    context = {
        "card": card,
        "games": [(offer, matches[offer.mode.value]) for offer in card["offers"]],
        "ends_at": end_of(today()),
        "latest_week": _latest_week(),
    }
    return render(request, "daily/today.html", context | numbers())


@require_safe
@never_cache
def past(request: HttpRequest) -> HttpResponse:
    actions.matches_of(today() - ONE_DAY)
    matches = DailyMatch.objects.filter(day__lt=today()).order_by("-day")
    all_days = matches.values_list("day", flat=True).distinct()
    page = Paginator(all_days, DAYS_ON_A_PAGE).get_page(request.GET.get("page"))
    listed = list(page)
    attempts = _attempts(request.user, listed[-1], listed[0])
    counts = matches.filter(day__in=listed).values_list("day", "mode", "results")
    players = {(day, mode): results for day, mode, results in counts}
    rows = defaultdict(list)
    for day in listed:
        for mode in daily_modes():
            if (key := (day, mode.value)) in players:
                rows[day].append((Offer(day, mode, attempts.get(key)), players[key]))
    context = {"page": page, "days": dict(rows), "latest_week": _latest_week()}
    return render(request, "daily/past.html", context)


def _latest_week() -> date | None:
    """The Monday of the last one in which anybody was ranked. An empty table is not offered."""
    return WeekScore.objects.order_by("-monday").values_list("monday", flat=True).first()


def _next_step(attempts: list[Attempt | None]) -> str:
    if any(attempt and not attempt.finished for attempt in attempts):
        return "continue"
    return "results" if all(attempts) else "play"


def _attempts(viewer: Viewer, first: date, last: date) -> dict[tuple[date, str], Attempt]:
    if not viewer.is_authenticated:
        return {}
    return {(each.day, each.mode): each for each in _attempts_of(viewer, first, last)}


@compiled.objects
def _attempts_of(member: Member, first: date, last: date) -> QuerySet[Any]:
    attempts = Attempt.objects.not_cancelled().annotate(day=F("daily__day"), mode=F("daily__mode"))
    return attempts.filter(member=member, day__gte=first, day__lte=last)


def _chosen(request: HttpRequest) -> DailyMatch | None:
    if not (form := DailyForm(request.POST)).is_valid():
        return None
    return actions.matches_of(form.cleaned_data["day"]).get(form.cleaned_data["mode"])


def _is_a_past_match(request: HttpRequest) -> bool:
    return (match := _chosen(request)) is not None and match.is_over


@require_POST
@visitor_becomes_guest(when=_is_a_past_match)
def play(request: HttpRequest) -> HttpResponse:
    """To the member's table, or to their result."""
    if (match := _chosen(request)) is None:
        messages.error(request, _("There is no daily match in that game on that day."))
        return redirect("daily:today")
    if not request.user.is_authenticated:
        return redirect(reverse("account_login", query={"next": match.get_absolute_url()}))
    standing = match.attempts.not_cancelled().filter(member=request.user)
    if "continue" in request.POST and not standing.exists():
        return redirect(match)  # which says what became of it, before anything is begun
    return _sit_down(request, match=match)


@opens_a_table
def _sit_down(request: MemberRequest, match: DailyMatch) -> HttpResponse:
    with showing_refusal(request):
        table = actions.play(request.user, match)
        return redirect(table if table.status == Status.PLAYING else match)
    return redirect(match)
