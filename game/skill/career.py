"""What a profile shows: a member's title and form in each mode, their trophies, and their luck."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F, Sum, Window
from django.db.models.functions import RowNumber

from accounts.models import Member
from game.farming.actions import is_off_boards
from game.skill import luck, scale
from game.skill.luck import BAND, Luck
from game.skill.models import Judgement, Standing
from game.skill.scale import Form, Losses
from game.skill.titles import Title, title_after, title_at
from game.tables.models import BotLevel
from game.wording.games import Mode, modes
from ledger.models import Period

CHARTED = 60  # matches
WIDTH, HEIGHT = 600, 100  # so that a figure is its own height
WIDEST = 3  # standard deviations, on each side of a band's middle
LUCK = ("aces", "long_suits", "par_lead")


class Skill(NamedTuple):
    """In one mode."""

    mode: Mode
    standing: Standing
    forms: Sequence[Form]  # after each match, from the first that shows a figure

    @property
    def matches_until_shown(self) -> int:
        return max(0, scale.SHOWN_FROM - self.standing.matches)

    @property
    def is_sure(self) -> bool:
        return self.standing.matches >= scale.SURE_FROM

    @property
    def title(self) -> Title:
        return title_at(self.standing.figure)

    @property
    def next_title(self) -> tuple[Title, float] | None:
        """With the points that are missing."""
        title = title_after(self.standing.figure)
        return title and (title, title.level - self.standing.figure)

    @property
    def marks(self) -> list[tuple[BotLevel, int, int]]:
        """Each bot with its figure, and with where that lies in the chart."""
        figures = scale.EASY, scale.FITS[self.mode.value].medium, scale.EXPERT
        return [(bot, each, HEIGHT - each) for bot, each in zip(BotLevel, figures, strict=True)]

    @property
    def lines(self) -> dict[str, str]:
        """For SVG polylines."""
        return {
            "bidding": _line([form.bidding for form in self.forms]),
            "play": _line([form.play for form in self.forms]),
        }


def _line(figures: list[float]) -> str:
    figures = figures * 2 if len(figures) == 1 else figures
    step = WIDTH / (len(figures) - 1)
    return " ".join(f"{n * step:.0f},{HEIGHT - each:.1f}" for n, each in enumerate(figures))


class Trophy(NamedTuple):
    month: date
    mode: Mode
    place: int


class Gauge(NamedTuple):
    """A band, and a mark in or beside it. Places are hundredths of the width."""

    luck: Luck
    band_from: int = round(50 - 50 * BAND / WIDEST)
    band_width: int = round(100 * BAND / WIDEST)

    @property
    def mark(self) -> int:
        return round(50 + 50 * max(-1, min(self.luck.deviations / WIDEST, 1)))


class Career(NamedTuple):
    skills: list[Skill]
    trophies: list[Trophy]
    deals: int
    luck: dict[str, Gauge]


def career(member: Member) -> Career | None:
    """None before the first match that counts."""
    standings = list(member.standings.order_by("-period"))
    if not standings:
        return None
    counted = Judgement.objects.counted().filter(member=member, mode__in=scale.FITS)
    age = Window(RowNumber(), partition_by="mode", order_by=(F("finished_at").desc(), "-pk"))
    latest = counted.annotate(age=age).filter(age__lte=scale.REMEMBERED)
    losses = list(latest.values_list("mode", "losses"))[::-1]

    def skill(mode: Mode, standing: Standing) -> Skill:
        matches = (Losses.from_stored(each) for its, each in losses if its == mode.value)
        forms = list(scale.forms(matches, mode.value))[scale.SHOWN_FROM - 1 :]
        return Skill(mode, standing, forms[-CHARTED:])

    ever = {each.mode: each for each in standings if each.period == Period.EVER}
    trophies = _trophies(standings)
    by_mode = counted.order_by().values("mode")
    sums = list(by_mode.annotate(**{f"all_{each}": Sum(each) for each in ("deals", *LUCK)}))
    deals = {row["mode"]: row["all_deals"] for row in sums}
    return Career(
        skills=[skill(mode, ever[mode.value]) for mode in modes() if mode.value in ever],
        trophies=trophies if trophies and not is_off_boards(member) else [],
        deals=sum(deals.values()),
        luck={
            what: Gauge(luck.luck(what, sum(row[f"all_{what}"] for row in sums), deals))
            for what in LUCK
        },
    )


def _trophies(standings: Iterable[Standing]) -> list[Trophy]:
    by_value = {mode.value: mode for mode in modes()}
    return [
        Trophy(date.fromisoformat(f"{each.period}-01"), by_value[each.mode], each.trophy)
        for each in standings
        if each.trophy
    ]
