"""One mistake as the pages show it: what the member saw, and what the coach says."""

from dataclasses import dataclass
from functools import cached_property

from game.matches.advice import Decision, Mistake, parse_choice
from game.matches.coach.why import Count, Why
from game.reviews.teaching import lesson_url
from game.wording import coach
from game.wording.cards import SUIT_NAMES, Face, Text, call_name


@dataclass(frozen=True)
class Hand:
    holder: str | None  # None for the member's own
    faces: list[Face]


@dataclass(frozen=True)
class Moment:
    decision: Decision
    mistake: Mistake
    why: Why
    names: list[str]
    replay_url: str

    @property
    def anchor(self) -> str:
        return f"deal-{self.decision.deal_index + 1}-move-{self.decision.move_index}"

    # What the coach says

    @property
    def made(self) -> Text:
        return coach.move_name(self.decision.move)

    @property
    def better(self) -> Text:
        return coach.advised_name(self.why, self.decision.view)

    @cached_property
    def words(self) -> coach.Words:
        return coach.words(self.why, self.decision.view, self.names)

    @property
    def counts(self) -> list[tuple[Count, Text, list[Face]]]:
        return [(c, SUIT_NAMES[c.suit], list(map(Face, c.cards))) for c in self.why.counts]

    @property
    def lesson_url(self) -> str | None:
        return lesson_url(self.why.reason.kind)

    @property
    def note(self) -> dict[str, object]:
        """For the replay's script."""
        return {
            "deal": self.decision.deal_index,
            "move": self.decision.move_index,
            "made": self.made,
            "better": self.better,
            "advised": coach.cards_of(parse_choice(self.mistake.better)),
            "why": self.words.sentence,
            "effect": self.words.effect,
            "cards": self.words.cards,
            "lesson": self.lesson_url,
        }

    # What the member saw

    @property
    def hands(self) -> list[Hand]:
        """The one that was due comes last."""
        view, advised = self.decision.view, coach.cards_of(parse_choice(self.mistake.better))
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
    def tricks(self) -> list[list[tuple[str, Face]]]:
        """The earlier ones, with each winner's card marked."""
        view, size = self.decision.view, len(self.names)
        return [
            [
                (self.names[seat], Face(card, seat == winner))
                for seat, card in view.plays[number * size : (number + 1) * size]
            ]
            for number, winner in enumerate(view.winners)
        ]

    @property
    def buried(self) -> list[Face]:
        return list(map(Face, self.decision.view.buried))

    @property
    def calls(self) -> list[tuple[str, Text]]:
        """While the bidding lasts, every call; afterwards, the bids that stand."""
        view = self.decision.view
        standing = [(seat, bid) for seat, bid in enumerate(view.bids) if bid is not None]
        return [(self.names[seat], call_name(bid)) for seat, bid in standing or view.calls]

    @property
    def trump_name(self) -> Text:
        return SUIT_NAMES[trump] if (trump := self.decision.view.trump) else ""
