"""What a member's reviews add up to, for their own profile."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from accounts.models import Member
from game.actions.matches.advice import parse_choice
from game.engine.moves import Play
from game.engine.views import DealView
from game.models import Match, Review
from game.pages.wording import Face
from game.views.matches import positions
from game.views.matches.positions import RECENT_REVIEWS, Position

REVIEWS_CHARTED = 2 * RECENT_REVIEWS
CHART_HEIGHT = 100


class Losses(NamedTuple):
    """Expected points lost in a deal. Bidding takes in naming trumps and burying."""

    bidding: float
    play: float

    @property
    def total(self) -> float:
        return self.bidding + self.play


class Bar(NamedTuple):
    """A match, in a chart that is one unit wide for each. Bidding lies under play."""

    x: int
    review: Review
    losses: Losses
    bidding_height: int
    height: int


class Chart(NamedTuple):
    bars: list[Bar]
    highest: int
    width: int
    height: int = CHART_HEIGHT


class Offer(NamedTuple):
    position: Position
    view: DealView

    @property
    def faces(self) -> list[Face]:
        return list(map(Face, self.view.hand))


def progress(member: Member) -> dict[str, Any]:
    reviews = list(positions.finished_reviews(member)[:REVIEWS_CHARTED])
    played = Match.objects.open_to(member).filter(players__member=member).order_by("-players__pk")
    latest = played.values("code", "pk").first()
    # One that is under way counts as reviewed only when it is done: its page shows how far it is.
    is_reviewed = latest is None or any(review.match_id == latest["pk"] for review in reviews)
    section: dict[str, Any] = {"to_review": None if is_reviewed else latest}
    if not reviews:
        return section
    recent, earlier = reviews[:RECENT_REVIEWS], reviews[RECENT_REVIEWS:]
    return section | {
        "recent": losses(recent),
        "recent_count": len(recent),
        "earlier": losses(earlier) if earlier else None,
        "chart": _chart(reviews[::-1]),
        "offers": [Offer(each, each.decision().view) for each in positions.costliest(recent)],
    }


def _chart(reviews: Sequence[Review]) -> Chart:
    lost = [losses([review]) for review in reviews]
    highest = max(1, *(math.ceil(each.total) for each in lost))
    scale = CHART_HEIGHT / highest
    bars = [
        Bar(x, review, each, round(each.bidding * scale), round(each.total * scale))
        for x, (review, each) in enumerate(zip(reviews, lost, strict=True))
    ]
    return Chart(bars, highest, len(bars))


def losses(reviews: Sequence[Review]) -> Losses:
    mistakes = [mistake for review in reviews for mistake in review.mistakes]
    in_play = sum(each["loss"] for each in mistakes if _is_card(each))
    in_bidding = sum(each["loss"] for each in mistakes if not _is_card(each))
    deals = sum(review.deals for review in reviews)
    return Losses(in_bidding / deals, in_play / deals)


def _is_card(mistake: dict[str, Any]) -> bool:
    return isinstance(parse_choice(mistake["better"]), Play)
