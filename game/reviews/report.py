"""A finished review, as its page shows it: a chart, and the decisions that cost most."""

from typing import NamedTuple

from game.engine.cards import Cards
from game.engine.moves import Bury, Call, NameTrump, Play
from game.matches import advice
from game.matches.advice import Burial, Choice, Decision, Mistake, parse_choice
from game.reviews.models import Review
from game.wording.cards import SUIT_NAMES, Face, Text, call_name

MOST_SHOWN = 5
CHART_HEIGHT = 100


class Hand(NamedTuple):
    holder: str | None  # None for the member's own
    faces: list[Face]


class Lesson(NamedTuple):
    decision: Decision
    mistake: Mistake
    names: list[str]
    replay_url: str

    @property
    def trick_number(self) -> int:
        return len(self.decision.view.winners) + 1

    @property
    def made(self) -> Text:
        return move_name(self.decision.move)

    @property
    def better(self) -> Text:
        return move_name(parse_choice(self.mistake.better))

    @property
    def hands(self) -> list[Hand]:
        """All that the member could see. The one that was due comes last."""
        view, advised = self.decision.view, _cards(parse_choice(self.mistake.better))
        hands = {
            seat: Hand(self.names[seat], [Face(card, card in advised) for card in cards])
            for seat, cards in view.seen_hands.items()
        }
        assert view.seat is not None
        hands[view.seat] = Hand(None, [Face(card, card in advised) for card in view.hand])
        return [hands[seat] for seat in sorted(hands, key=lambda seat: seat in view.to_move)]

    @property
    def played(self) -> list[tuple[str, Face]]:
        return [(self.names[seat], Face(card)) for seat, card in self.decision.view.trick]

    @property
    def calls(self) -> list[tuple[str, Text]]:
        """While the bidding lasts, every call; afterwards, the bids that stand."""
        view = self.decision.view
        standing = [(seat, bid) for seat, bid in enumerate(view.bids) if bid is not None]
        return [(self.names[seat], call_name(bid)) for seat, bid in standing or view.calls]

    @property
    def trump_name(self) -> Text:
        return SUIT_NAMES[trump] if (trump := self.decision.view.trump) else ""


class Bar(NamedTuple):
    """A decision, in a chart that is one unit wide for each."""

    x: int
    y: int
    height: int
    shown: bool  # as a lesson


class DealBars(NamedTuple):
    number: int
    decisions: int
    bars: list[Bar]
    loss: float


class Report(NamedTuple):
    lessons: list[Lesson]
    chart: list[DealBars]
    chart_width: int  # the most decisions in one deal
    highest_loss: float
    total_loss: float
    chart_height: int = CHART_HEIGHT


def report(review: Review) -> Report:
    match = review.match
    decisions = list(advice.decisions(match.result, review.seat))
    stored = {(m["deal"], m["move"]): Mistake.from_stored(m) for m in review.mistakes}
    costliest = sorted(stored, key=lambda place: -stored[place].loss)[:MOST_SHOWN]
    highest = stored[costliest[0]].loss if stored else 0
    names = match.seat_names()

    def lesson(place: tuple[int, int]) -> Lesson:
        decision = next(each for each in decisions if each[:2] == place)
        return Lesson(decision, stored[place], names, match.replay_url(*place, review.seat))

    def deal_bars(index: int) -> DealBars:
        places = [each[:2] for each in decisions if each.deal_index == index]
        losses = {x: stored[place].loss for x, place in enumerate(places) if place in stored}
        heights = {x: max(2, round(CHART_HEIGHT * loss / highest)) for x, loss in losses.items()}
        bars = [Bar(x, CHART_HEIGHT - h, h, places[x] in costliest) for x, h in heights.items()]
        return DealBars(index + 1, len(places), bars, sum(losses.values()))

    chart = list(map(deal_bars, range(len(match.result.sheet))))
    return Report(
        lessons=list(map(lesson, costliest)),
        chart=chart,
        chart_width=max(deal.decisions for deal in chart),
        highest_loss=highest,
        total_loss=sum(deal.loss for deal in chart),
    )


def _cards(move: Choice) -> Cards:
    if isinstance(move, Burial):
        return move.cards
    return (move.card,) if isinstance(move, Play | Bury) else ()


def move_name(move: Choice) -> Text:
    if cards := _cards(move):
        return ", ".join(Face(card).name for card in cards)
    if isinstance(move, NameTrump):
        return SUIT_NAMES[move.suit]
    assert isinstance(move, Call), "surrendering and leaving are not reviewed"
    return call_name(move.bid)
