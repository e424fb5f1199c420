"""Members in order of a score. Every query here runs along one index."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from accounts.models import Member
from ledger.models import Period, Rating, Tally

PAGE_SIZE = 25


class Row(NamedTuple):
    rank: int
    member: Member
    score: int
    matches: int


@dataclass(frozen=True)
class Board:
    entrants: QuerySet[Any]
    score: str

    @classmethod
    def of_ratings(cls, game: str, *, provisional: bool = False) -> Self:
        # Not `provisional=…`, which Django writes as a bare column that SQLite's index passes over.
        return cls(Rating.objects.filter(game=game, provisional__in=[provisional]), "value")

    @classmethod
    def of_tallies(cls, score: str, period: Period) -> Self:
        return cls(Tally.objects.filter(period=period.current()), score)

    def page(self, number: str | int | None) -> tuple[Page[int], list[Row]]:
        """Ties share a rank. A number that is no page gives the nearest one."""
        member_ids = self._in_order(self.entrants).values_list("member", flat=True)
        page = Paginator(member_ids, PAGE_SIZE).get_page(number)
        # Names are joined only now, and not for all the rows that the page skips.
        listed = self.entrants.filter(member__in=list(page)).select_related("member")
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
        entrant = self.entrants.filter(member=member).first()
        if entrant is None:
            return None
        score = self._score(entrant)
        ahead = self.entrants.filter(**{f"{self.score}__gt": score}).count()
        return Row(1 + ahead, member, score, entrant.matches)

    def _in_order(self, entrants: QuerySet[Any]) -> QuerySet[Any]:
        return entrants.order_by(f"-{self.score}", "member")

    def _score(self, entrant: Rating | Tally) -> int:
        return int(getattr(entrant, self.score))
