"""One day's match in one game, with the viewer's result and the board, and the week's board."""

from collections import defaultdict
from datetime import date
from http import HTTPStatus
from itertools import zip_longest
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member, SiteSettings
from accounts.models.friendships import friends_of
from game.daily import actions
from game.daily.forms import WeekForm
from game.daily.models import ONE_DAY, Attempt, DailyMatch, WeekScore, end_of, monday_of, today
from game.daily.views.overview import daily_modes
from game.engine import daily
from game.engine.daily import SEAT, Field
from game.engine.scoring import PER_TRICK
from game.friends.whereabouts import circle
from game.wording.games import Mode
from ledger.leaderboards import PAGE_SIZE, Board
from ledger.templatetags.numbers import grouped, signed

FRIENDS_SHOWN = 10

CHART_HEIGHT = 36
LEAST_SLOTS = 12

AHEAD, LEVEL, BEHIND = "🟩", "🟨", "🟥"


class Row(NamedTuple):
    rank: int
    member: Member
    points: int
    score: int | None


def match_or_404(day: date, mode: str) -> DailyMatch:
    if (match := actions.matches_of(day).get(mode)) is None:
        raise Http404
    return match


def own_attempt(request: HttpRequest, match: DailyMatch) -> Attempt | None:
    if not request.user.is_authenticated:
        return None
    own = match.attempts.filter(member=request.user)
    return own.select_related("match", "member__reputation").first()


@require_safe
@never_cache
def day(request: HttpRequest, day: date, mode: str) -> HttpResponse:
    match = match_or_404(day, mode)
    played = _with_a_board(DailyMatch.objects.filter(day=day, results__gt=0))
    context = {"daily": match, "modes": played, "ends_at": end_of(day)}
    secrets = () if match.deals.is_hidden else match.deals.secrets
    context["seals"] = list(zip_longest(match.deals.commitments, secrets))
    context |= _board(request, match)
    attempt = own_attempt(request, match)
    if attempt and attempt.match.cancelled_at:
        context["was_cancelled"] = True
    elif attempt:
        context |= _result(request, attempt)
    if request.user.is_authenticated and request.user.can_have_friends:
        context["friends"] = _among_friends(request.user, match, attempt)
    return render(request, "daily/day.html", context)


@require_safe
@never_cache
def last_deal(request: HttpRequest, day: date, mode: str) -> HttpResponse:
    """For the panel that the table shows after a deal."""
    attempt = own_attempt(request, match_or_404(day, mode))
    if not (finished := attempt and spreads(attempt)):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"spread": finished[-1], "attempt": attempt, "watches": True}
    return render(request, "daily/parts/spread.html", context)


def _with_a_board(matches: QuerySet[DailyMatch]) -> list[Mode]:
    """The games of these matches. No tab leads to an empty board."""
    played = set(matches.values_list("mode", flat=True))
    return [mode for mode in daily_modes() if mode.value in played]


def _result(request: HttpRequest, attempt: Attempt) -> dict[str, Any]:
    match, deals = attempt.daily, spreads(attempt)
    context = {"attempt": attempt, "spreads": deals}
    if attempt.points is None:
        return context
    # One who is not ranked is told where they would have come.
    rank = match.field.rank(attempt.points)
    return context | {
        "rank": rank,
        "score": match.score_of(attempt.points) if attempt.has_rank else None,
        "share_text": share_text(attempt, deals, request.build_absolute_uri(request.path)),
    }


def _among_friends(member: Member, match: DailyMatch, own: Attempt | None) -> list[Row]:
    """The best of them, and the member wherever they came. Nothing, if no friend has a result."""
    friends = match.attempts.on_the_board().filter(member__in=friends_of(member))
    best = list(friends.best_first().values_list("member", flat=True)[:FRIENDS_SHOWN])
    oneself = [member.pk] if own and own.has_rank else []
    return _rows(match, oneself + best) if best else []


def _board(request: HttpRequest, match: DailyMatch) -> dict[str, Any]:
    """Among friends too, a rank is the one on the whole board."""
    entrants, members = match.attempts.on_the_board(), circle(request)
    if members is not None:
        entrants = entrants.filter(member__in=members)
    size = match.field.size if members is None else entrants.count()
    page = Paginator(range(size), PAGE_SIZE).get_page(request.GET.get("page"))
    skipped = (page.number - 1) * PAGE_SIZE
    if skipped and members is None:
        # The database then walks only through those who tie with the page's first row.
        points = match.field.points_at(skipped + 1)
        entrants = entrants.filter(points__lte=points)
        skipped -= match.field.rank(points) - 1
    listed = entrants.best_first().values_list("member", flat=True)[skipped : skipped + PAGE_SIZE]
    return {"page": page, "rows": _rows(match, list(listed))}


def _rows(match: DailyMatch, member_ids: list[int]) -> list[Row]:
    attempts = match.attempts.ranked().filter(member__in=member_ids).select_related("member")
    return [
        Row(match.field.rank(each.points), each.member, each.points, match.score_of(each.points))
        for each in attempts.best_first()
        if each.points is not None
    ]


@require_safe
@never_cache
def week(request: HttpRequest) -> HttpResponse:
    """A board or a week that is not on offer, as from an old bookmark, gives the default."""
    form = WeekForm(request.GET)
    monday = monday_of(min(form.cleaned_data["week"], today()) if form.is_valid() else today())
    sunday = monday + 6 * ONE_DAY
    played = _with_a_board(DailyMatch.objects.filter(day__range=(monday, sunday), tallied__gt=0))
    default = played[0].value if played else daily.MODES[0]
    mode = name if (name := request.GET.get("board")) in daily.MODES else default
    scores = WeekScore.objects.filter(mode=mode)
    entrants = scores.filter(monday=monday)
    if (members := circle(request)) is not None:
        entrants = entrants.filter(member__in=members)
    board = Board(entrants, "score")
    own_row = board.row_of(request.user) if request.user.is_authenticated else None
    page, rows = board.page(request.GET.get("page"))
    context = {
        "modes": played,
        "mode": mode,
        "monday": monday,
        "sunday": sunday,
        "earlier": scores.order_by("-monday").filter(monday__lt=monday).values("monday").first(),
        "later": scores.order_by("monday").filter(monday__gt=monday).values("monday").first(),
        "own_row": own_row,
        "page": page,
        "rows": rows,
        "best_days": daily.BEST_DAYS,
    }
    return render(request, "daily/week.html", context)


# A deal's points beside the expert's and everyone else's, and a result as text to share.


class Bar(NamedTuple):
    x: int
    y: int
    height: int
    is_own: bool


class Spread(NamedTuple):
    number: int
    points: int
    expert: int | None  # None until it has played
    others: Field
    height: int = CHART_HEIGHT

    @property
    def beaten(self) -> int:
        return self.others.share_beaten(self.points)

    @property
    def axis(self) -> range:
        """Every number of points that the chart has room for."""
        shown = [self.points, *self.others.counts, *([] if self.expert is None else [self.expert])]
        spare = max(0, LEAST_SLOTS - (max(shown) - min(shown)) // PER_TRICK) // 2 * PER_TRICK
        return range(min(shown) - spare, max(shown) + spare + 1, PER_TRICK)

    @property
    def bars(self) -> list[Bar]:
        """In a chart that is one unit wide for each place on the axis."""
        most = max(self.others.counts.values())
        heights = {p: max(2, CHART_HEIGHT * n // most) for p, n in self.others.counts.items()}
        axis = self.axis
        return [
            Bar(axis.index(p), CHART_HEIGHT - h, h, p == self.points) for p, h in heights.items()
        ]

    @property
    def own_percent(self) -> str:
        return self._along(self.points)

    @property
    def expert_percent(self) -> str:
        return "" if self.expert is None else self._along(self.expert)

    def _along(self, points: int) -> str:
        return f"{(self.axis.index(points) + 0.5) / len(self.axis):.2%}"


def spreads(attempt: Attempt) -> list[Spread]:
    """Only of deals that the member has finished, since points tell something of the cards."""
    played, expert = attempt.match.state.match, attempt.daily.expert
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    for count in attempt.daily.counts.all():
        counts[count.deal_index][count.points] = count.players

    def spread(index: int, points: int) -> Spread:
        field = Field(counts[index])
        others = field.without(points) if attempt.ranked else field
        experts = expert.sheet[index].points[SEAT] if expert else None
        return Spread(index + 1, points, experts, others)

    return [spread(i, row.points[SEAT]) for i, row in enumerate(played.sheet if played else ())]


# A result as a few lines for a chat. They name no card, no bid and no deal's points.


def share_text(attempt: Attempt, deals: list[Spread], url: str) -> str:
    match, points = attempt.daily, attempt.points
    assert points is not None
    result = [_("%(points)s points") % {"points": signed(points)}]
    if attempt.has_rank:
        rank = {"rank": grouped(match.field.rank(points)), "size": grouped(match.field.size)}
        result.append(_("rank %(rank)s / %(size)s") % rank)
    if attempt.streak > 1:
        streak = ngettext("%(days)s day in a row", "%(days)s days in a row", attempt.streak)
        result.append("🔥 " + streak % {"days": attempt.streak})
    gaps = (deal.points - deal.expert for deal in deals if deal.expert is not None)
    squares = "".join(AHEAD if gap > 0 else BEHIND if gap < 0 else LEVEL for gap in gaps)
    lines = [
        f"{SiteSettings.cached().name} · {_('Daily match')} · {date_format(match.day, 'j F')}",
        f"{match.get_mode_display()}: {' · '.join(result)}",
        squares and _("Against the expert: %(squares)s") % {"squares": squares},
        url,
    ]
    return "\n".join(filter(None, lines))
