"""What reviews show: one match's mistakes, and how a member's play has changed over them all."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.urls import reverse

from accounts.models import Member
from game.engine.moves import Play
from game.engine.views import DealView
from game.matches import advice
from game.matches.advice import Decision, Mistake, parse_choice
from game.matches.coach.why import Kind, Reason, Why
from game.matches.models import Match
from game.reviews.models import Review, ReviewQuerySet
from game.reviews.moments import Moment
from game.wording.cards import Face

MOST_SHOWN = 5
CHART_HEIGHT = 100

RECENT_REVIEWS = 10
POSITIONS_OFFERED = 3


class Bar(NamedTuple):
    """A decision, in a chart that is one unit wide for each."""

    x: int
    y: int
    height: int
    shown: bool  # as one of the moments


class DealBars(NamedTuple):
    number: int
    decisions: int
    bars: list[Bar]
    loss: float


class Report(NamedTuple):
    moments: list[Moment]
    chart: list[DealBars]
    chart_width: int  # the most decisions in one deal
    highest_loss: float
    total_loss: float
    chart_height: int = CHART_HEIGHT


def report(review: Review) -> Report:
    match = review.match
    decisions = list(advice.decisions(match.result, review.seat))
    moments = {each.decision[:2]: each for each in moments_in(review, decisions)}
    stored = {place: each.mistake for place, each in moments.items()}
    shown = sorted(stored, key=lambda place: -stored[place].loss)[:MOST_SHOWN]
    highest = stored[shown[0]].loss if stored else 0

    def deal_bars(index: int) -> DealBars:
        places = [each[:2] for each in decisions if each.deal_index == index]
        losses = {x: stored[place].loss for x, place in enumerate(places) if place in stored}
        heights = {x: max(2, round(CHART_HEIGHT * loss / highest)) for x, loss in losses.items()}
        bars = [Bar(x, CHART_HEIGHT - h, h, places[x] in shown) for x, h in heights.items()]
        return DealBars(index + 1, len(places), bars, sum(losses.values()))

    chart = list(map(deal_bars, range(len(match.result.sheet))))
    return Report(
        moments=[moments[place] for place in shown],
        chart=chart,
        chart_width=max(deal.decisions for deal in chart),
        highest_loss=highest,
        total_loss=sum(deal.loss for deal in chart),
    )


REVIEWS_CHARTED = 2 * RECENT_REVIEWS


# A review's mistakes as positions to try again, which the profile and the retry page show.


class Position(NamedTuple):
    review: Review
    stored: dict[str, Any]  # one of its mistakes

    @property
    def place(self) -> tuple[int, int]:
        return self.stored["deal"], self.stored["move"]

    @property
    def mistake(self) -> Mistake:
        return Mistake.from_stored(self.stored)

    @property
    def url(self) -> str:
        deal, move = self.place
        query = {"deal": deal + 1, "move": move}  # as in a replay's address
        return reverse("retry", args=[self.review.match.code], query=query)

    def decision(self) -> Decision:
        result = self.review.match.result
        return next(d for d in advice.decisions(result, self.review.seat) if d[:2] == self.place)

    def moment(self, decision: Decision, names: list[str]) -> Moment:
        if "why" in self.stored:
            why = msgspec.convert(self.stored["why"], Why)
        else:
            why = Why(self.mistake.better, str(decision.move), Reason(Kind.ON_AVERAGE))
        replay_url = self.review.match.replay_url(*self.place, self.review.seat)
        return Moment(decision, self.mistake, why, names, replay_url)


def finished_reviews(member: Member) -> ReviewQuerySet:
    """From the latest match. None is of cards that others have yet to play."""
    done = Review.objects.filter(member=member, state=Review.State.DONE, decisions__gt=0)
    shown = done.exclude(match__in=Match.objects.hidden_from(member).filter(players__member=member))
    listed = shown.select_related("match__table").defer("match__state_json")
    return listed.order_by("-match__finished_at", "-pk")


def positions_in(review: Review) -> list[Position]:
    return [Position(review, stored) for stored in review.mistakes]


def moments_in(review: Review, decisions: Iterable[Decision]) -> list[Moment]:
    by_place, names = {each[:2]: each for each in decisions}, review.match.seat_names()
    return [each.moment(by_place[each.place], names) for each in positions_in(review)]


def costliest(reviews: Iterable[Review]) -> list[Position]:
    positions = [position for review in reviews for position in positions_in(review)]
    return sorted(positions, key=lambda each: -each.mistake.loss)[:POSITIONS_OFFERED]


# What a member's reviews add up to, for their own profile.


class Losses(NamedTuple):
    """Expected points lost in a deal. Bidding takes in naming trumps and burying."""

    bidding: float
    play: float

    @property
    def total(self) -> float:
        return self.bidding + self.play


class MatchBar(NamedTuple):
    """A match, in a chart that is one unit wide for each. Bidding lies under play."""

    x: int
    review: Review
    losses: Losses
    bidding_height: int
    height: int


class Chart(NamedTuple):
    bars: list[MatchBar]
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
    helped = member.played.with_help().values("match")
    reviews = list(finished_reviews(member).exclude(match__in=helped)[:REVIEWS_CHARTED])
    played = Match.objects.open_to(member).filter(players__member=member).order_by("-players__pk")
    latest = played.exclude(pk__in=helped).values("code", "pk").first()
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
        "offers": [Offer(each, each.decision().view) for each in costliest(recent)],
    }


def _chart(reviews: Sequence[Review]) -> Chart:
    lost = [losses([review]) for review in reviews]
    highest = max(1, *(math.ceil(each.total) for each in lost))
    scale = CHART_HEIGHT / highest
    bars = [
        MatchBar(x, review, each, round(each.bidding * scale), round(each.total * scale))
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
