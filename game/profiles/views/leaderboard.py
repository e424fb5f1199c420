"""All the boards on one page, with a menu for each thing that can be chosen."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextChoices
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import compiled
from accounts.models import Member
from accounts.models.friendships import circle_of
from game.clubs.models import Membership
from game.engine.games import MODES
from game.skill import scale
from game.skill.models import Judgement, Standing
from game.skill.titles import title_at
from game.wording.cards import Text
from game.wording.games import modes
from ledger.leaderboards import Board
from ledger.models import Period
from ledger.skill import PROVISIONAL_MATCHES

EVERYONE, FRIENDS = "", "friends"  # Any other circle is a club's code.


class By(TextChoices):
    SKILL = "skill", _("Skill")
    RATING = "rating", _("Rating")
    GOLD = "gold", _("Gold won")
    WINS = "wins", _("Wins")

    @property
    def is_by_mode(self) -> bool:
        return self in (By.SKILL, By.RATING)

    @property
    def periods(self) -> tuple[Period, ...]:
        """The first is the default."""
        if self is By.SKILL:
            return Period.EVER, Period.MONTH
        return (Period.EVER,) if self is By.RATING else tuple(Period)


class Pick(NamedTuple):
    """One board."""

    by: By
    mode: str
    period: Period
    circle: str

    @property
    def url(self) -> str:
        query = {
            "board": self.mode if self.by.is_by_mode else self.by,
            "by": self.by is By.SKILL and self.by,
            "period": self.period is not self.by.periods[0] and self.period,
            "friends": int(self.circle == FRIENDS),
            "club": self.circle != FRIENDS and self.circle,
        }
        return f"{reverse('leaderboard')}?{urlencode({k: v for k, v in query.items() if v})}"


def _anyone_on(board: Callable[[str, str], Board]) -> Callable[[str, str], object]:
    return compiled.rows(lambda mode, period: board(mode, period).entrants.values_list("pk")[:1])


# The menus ask this of some twenty boards.
_ANYONE_BY = {
    By.SKILL: _anyone_on(Standing.board),
    By.RATING: _anyone_on(lambda mode, period: Board.of_ratings(mode, provisional=None)),
    By.GOLD: _anyone_on(lambda mode, period: Board.of_tallies(By.GOLD, period)),
    By.WINS: _anyone_on(lambda mode, period: Board.of_tallies(By.WINS, period)),
}


class Option(NamedTuple):
    label: Text
    url: str
    is_current: bool


class Boards:
    """Those that one viewer may choose."""

    def __init__(self, request: HttpRequest) -> None:
        self._query, self._viewer = request.GET, request.user
        self._circles: dict[str, tuple[Text, QuerySet[Member] | None]] = {
            EVERYONE: (_("Everyone"), None)
        }
        if self._viewer.is_authenticated and self._viewer.can_have_friends:
            self._circles[FRIENDS] = _("Friends"), circle_of(self._viewer)
            joined = Membership.objects.current()
            for own in joined.filter(member=self._viewer).select_related("club").order_by("pk"):
                its = Member.objects.filter(pk__in=joined.filter(club=own.club).values("member"))
                self._circles[own.club.code] = str(own.club), its
        self._has_rows = cache(self._look_for_rows)

    def board(self, pick: Pick, *, provisional: bool | None = False) -> Board:
        if pick.by is By.SKILL:
            board = Standing.board(pick.mode, pick.period.current())
        elif pick.by is By.RATING:
            board = Board.of_ratings(pick.mode, provisional=provisional)
        else:
            board = Board.of_tallies(pick.by, pick.period.current())
        members = self._circles[pick.circle][1]
        return board if members is None else board.among(members)

    def asked_for(self) -> Pick:
        """What is not on offer, as from an old bookmark, gives the default."""
        query, name = self._query, self._query.get("board", "")
        circle = FRIENDS if query.get("friends") == "1" else query.get("club", EVERYONE)
        circle = circle if circle in self._circles else EVERYONE
        usual = getattr(self._viewer, "usual_mode", "")
        mode = next(each for each in (name, usual, *MODES) if each in MODES)
        by = By(name) if name in (By.GOLD, By.WINS) else By.SKILL
        if name in MODES and query.get("by") != By.SKILL:
            by = By.RATING
        period = next((each for each in by.periods if each == query.get("period")), by.periods[0])
        pick = Pick(by, mode, period, circle)
        if name in MODES or not by.is_by_mode:
            return pick
        # So that a new site's first matches show, whichever game they were.
        return self._nearest(pick, By.SKILL) or self._nearest(pick, By.RATING) or pick

    def menus(self, pick: Pick) -> Iterator[list[Option]]:
        """None offers an empty board."""

        def menu(choices: Iterable[tuple[Text, Pick | None]]) -> list[Option]:
            return [
                Option(label, its.url, its == pick)
                for label, its in choices
                if its and (its == pick or self._has_rows(its))
            ]

        yield menu((by.label, pick if by is pick.by else self._nearest(pick, by)) for by in By)
        if pick.by.is_by_mode:
            yield menu((mode.label, pick._replace(mode=mode.value)) for mode in modes())
        if len(pick.by.periods) > 1:
            yield menu((each.label, pick._replace(period=each)) for each in pick.by.periods)
        if len(self._circles) > 1:
            circles = self._circles.items()
            yield menu((label, pick._replace(circle=key)) for key, (label, _its) in circles)

    def _nearest(self, pick: Pick, by: By) -> Pick | None:
        """Of the boards of that kind that have somebody on them, the one most like this."""
        if by.is_by_mode:
            ever = pick._replace(by=by, period=Period.EVER)
            kept = [pick] if by is pick.by else []
            alike = [*kept, ever, *(ever._replace(mode=mode) for mode in MODES)]
        else:
            alike = [pick._replace(by=by, period=period) for period in by.periods]
        return next(filter(self._has_rows, alike), None)

    def _look_for_rows(self, pick: Pick) -> bool:
        if pick.circle == EVERYONE:
            return bool(_ANYONE_BY[pick.by](pick.mode, pick.period.current()))
        return self.board(pick, provisional=None).entrants.exists()


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    boards, viewer = Boards(request), request.user
    pick = boards.asked_for()
    board = boards.board(pick)
    own_row = board.row_of(viewer) if viewer.is_authenticated else None
    page, rows = board.page(request.GET.get("page"))
    context: dict[str, Any] = {
        "pick": pick,
        "menus": list(boards.menus(pick)),
        "own_row": own_row,
        "page": page,
        "rows": rows,
        "needed": scale.SHOWN_FROM if pick.by is By.SKILL else PROVISIONAL_MATCHES,
    }
    if pick.by is By.SKILL:
        context |= {
            "rows": [row._asdict() | {"title": title_at(row.score).name} for row in rows],
            "winners": pick.period is Period.MONTH and Standing.last_months_winners(pick.mode),
            "sure_from": scale.SURE_FROM,
            "is_behind": Judgement.objects.late().exists(),
        }
    elif pick.by is By.RATING:
        if viewer.is_authenticated and own_row is None:
            context["own_rating"] = viewer.ratings.filter(game=pick.mode).first()
        if page.number == 1:
            provisional = boards.board(pick, provisional=True)
            its_page, its_rows = provisional.page(request.GET.get("provisional"))
            context |= {"provisional_page": its_page, "provisional": its_rows}
    return render(request, "profiles/leaderboard.html", context)
