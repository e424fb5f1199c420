"""Members in order of a score. Every query here runs along one index."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.core.paginator import Page, Paginator
from django.db.models import Count, Model, Q, QuerySet

from accounts.models import Member, Sanction
from ledger.models import Rating, Reputation, Tally

PAGE_SIZE = 25


class Row(NamedTuple):
    rank: int
    member: Member
    score: float
    matches: int


@dataclass
class Board:
    entrants: QuerySet[Any]
    score: str

    def __post_init__(self) -> None:
        """A member is on no board while they are banned, or staff have taken them off."""
        bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN).exclude(member=None)
        taken_off = Reputation.objects.filter(off_boards=True)
        # One list: PostgreSQL takes each to drop half the rows, and after two it shuns the index.
        absent = bans.order_by().values("member").union(taken_off.values("member"))
        self.entrants = self.entrants.exclude(member__in=absent)

    @cached_property
    def size(self) -> int:
        return self.entrants.count()

    @classmethod
    def of_ratings(cls, game: str, *, provisional: bool | None = False) -> Self:
        """With None, of both kinds."""
        kinds = [False, True] if provisional is None else [provisional]
        # Not `provisional=…`, which Django writes as a bare column that SQLite's index passes over.
        return cls(Rating.objects.filter(game=game, provisional__in=kinds), "value")

    @classmethod
    def of_tallies(cls, score: str, period: str) -> Self:
        """`period` is as `Period.current` names it."""
        tallies = Tally.objects.filter(period=period)
        return cls(tallies.filter(wins__gt=0) if score == "wins" else tallies, score)

    def among(self, members: QuerySet[Member]) -> Self:
        """Ranked among themselves."""
        return type(self)(self.entrants.filter(member__in=members), self.score)

    def page(self, number: str | int | None) -> tuple[Page[int], list[Row]]:
        """Ties share a rank. A number that is no page gives the nearest one."""
        page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        # Names are joined only now, and not for all the rows that the page skips.
        listed = self.entrants.filter(member__in=self._member_ids(page)).select_related("member")
        rows: list[Row] = []
        by_score = sorted(listed, key=lambda entrant: (-self._score(entrant), entrant.member_id))
        for position, entrant in enumerate(by_score, start=page.start_index()):
            score = self._score(entrant)
            if not rows:
                # Those tied with the first row are fewer to count than all who are ahead of it.
                tied = self.entrants.filter(**{self.score: score}, member__lt=entrant.member_id)
                rank = position - tied.count()
            elif score != rows[-1].score:
                rank = position
            rows.append(Row(rank, entrant.member, score, entrant.matches))
        return page, rows

    def row_of(self, member: Member) -> Row | None:
        """One pass counts those ahead and the whole board, so ask for this before a page."""
        entrant = self.entrants.filter(member=member).first()
        if entrant is None:
            return None
        score = self._score(entrant)
        is_ahead = Q(**{f"{self.score}__gt": score})
        counts = self.entrants.aggregate(all=Count("*"), ahead=Count(self.score, filter=is_ahead))
        self.size = counts["all"]
        return Row(1 + counts["ahead"], member, score, entrant.matches)

    def _member_ids(self, page: Page[int]) -> list[int]:
        """From the nearer end of the board."""
        in_order = self.entrants.order_by(f"-{self.score}", "member").values_list(
            "member", flat=True
        )
        before, after = max(page.start_index() - 1, 0), self.size - page.end_index()
        if after < before:
            return list(in_order.reverse()[after : after + len(page)])
        return list(in_order[before : before + len(page)])

    def _score(self, entrant: Model) -> float:
        score: float = getattr(entrant, self.score)
        return score
