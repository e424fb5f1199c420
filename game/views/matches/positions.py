"""A review's mistakes as positions to try again, which the profile and the retry page show."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.urls import reverse

from accounts.models import Member
from game.actions.matches import advice
from game.actions.matches.advice import Decision, Mistake
from game.models import Match, Review
from game.models.reviews import ReviewQuerySet

RECENT_REVIEWS = 10
POSITIONS_OFFERED = 3


class Position(NamedTuple):
    review: Review
    stored: dict[str, Any]  # one of its mistakes

    @property
    def place(self) -> tuple[int, int]:
        return self.stored["deal"], self.stored["move"]

    @property
    def mistake(self) -> Mistake:
        return Mistake(**{key: self.stored[key] for key in Mistake._fields if key in self.stored})

    @property
    def url(self) -> str:
        deal, move = self.place
        query = {"deal": deal + 1, "move": move}  # as in a replay's address
        return reverse("retry", args=[self.review.match.code], query=query)

    def decision(self) -> Decision:
        result = self.review.match.result
        return next(d for d in advice.decisions(result, self.review.seat) if d[:2] == self.place)


def finished_reviews(member: Member) -> ReviewQuerySet:
    """From the latest match. None is of cards that others have yet to play."""
    done = Review.objects.filter(member=member, state=Review.State.DONE, decisions__gt=0)
    shown = done.exclude(match__in=Match.objects.hidden_from(member).filter(players__member=member))
    listed = shown.select_related("match__table").defer("match__state_json")
    return listed.order_by("-match__finished_at", "-pk")


def positions_in(review: Review) -> list[Position]:
    return [Position(review, stored) for stored in review.mistakes]


def costliest(reviews: Iterable[Review]) -> list[Position]:
    positions = [position for review in reviews for position in positions_in(review)]
    return sorted(positions, key=lambda each: -each.mistake.loss)[:POSITIONS_OFFERED]
