"""The kinds of example that a page can draw. Each holds a position, and asks the engine the rest.

The reader has seat 0, and cards and moves are spelled as in a record.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.cards import DECK, Card, Cards, Suit, of_suit, rank_of, sort_hand, suit_of
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.match import Match, SheetRow, Terms
from game.engine.moves import Surrender, parse_move
from game.engine.play import SeatCard, Trick, Turn, holder
from game.engine.refusals import Reason
from game.engine.seats import SEATS, BySeat, Seat, after
from game.pages.wording import SEAT_NAMES, SUIT_NAMES, Face, Text, call_name, signed

READER: Seat = 0


class Played(NamedTuple):
    player: Text
    face: Face


class Called(NamedTuple):
    seat: Seat
    player: Text
    call: Text
    wins: bool


class Scored(NamedTuple):
    player: Text
    bid: Text | None
    tricks: int
    points: str
    lost: bool


@dataclass(frozen=True, kw_only=True)
class Figure:
    caption: Text


@dataclass(frozen=True, kw_only=True)
class FigureWithTrump(Figure):
    trump: Suit

    @property
    def trump_name(self) -> Text:
        return SUIT_NAMES[self.trump]


@dataclass(frozen=True, kw_only=True)
class HandFigure(Figure):
    """A hand, with the cards marked that no other seat can beat in their suit."""

    hand: str

    @property
    def masters(self) -> Cards:
        hand = _cards(self.hand)
        outside = [card for card in DECK if card not in hand]
        return tuple(
            card
            for card in sort_hand(hand)
            if all(rank_of(card) > rank_of(rival) for rival in of_suit(outside, suit_of(card)))
        )

    def faces(self) -> list[Face]:
        masters = self.masters
        return [Face(card, card in masters) for card in sort_hand(_cards(self.hand))]


@dataclass(frozen=True, kw_only=True)
class TrickFigure(FigureWithTrump):
    """A finished trick, with the card marked that takes it."""

    trick: str
    leader: Seat = READER

    @property
    def winner(self) -> SeatCard:
        return holder(_trick(self.trick, self.leader), self.trump)

    def played(self) -> list[Played]:
        return [
            Played(SEAT_NAMES[seat], Face(card, card == self.winner.card))
            for seat, card in _trick(self.trick, self.leader)
        ]


@dataclass(frozen=True, kw_only=True)
class TurnFigure(FigureWithTrump):
    """The reader's turn, with the cards marked that may be played."""

    game: Game
    hand: str
    trick: str = ""

    @property
    def forbidden(self) -> dict[Card, Reason]:
        turn = Turn(self._so_far, self.trump, trumps_broken=False)
        return self.game.play.forbidden(_cards(self.hand), turn)

    def played(self) -> list[Played]:
        return [Played(SEAT_NAMES[seat], Face(card)) for seat, card in self._so_far]

    def faces(self) -> list[Face]:
        forbidden = self.forbidden
        return [Face(card, card not in forbidden) for card in sort_hand(_cards(self.hand))]

    @property
    def _so_far(self) -> Trick:
        return _trick(self.trick, after(READER, -len(_cards(self.trick))))


@dataclass(frozen=True, kw_only=True)
class BiddingFigure(Figure):
    """A whole bidding, in which the reader is the first seat."""

    game: Game
    calls: tuple[str, ...]

    @property
    def deal(self) -> Deal:
        deal = Deal.begin(self.game, dealer=after(READER, -1), hands=[()] * len(SEATS))
        for call in self.calls:
            deal = deal.apply(deal.to_move[0], parse_move(call))
        return deal

    @property
    def declarer_name(self) -> Text | None:
        declarer = self.deal.declarer
        return None if declarer is None else SEAT_NAMES[declarer]

    def called(self) -> list[Called]:
        deal = self.deal
        winning = (deal.declarer, deal.contract)
        return [
            Called(seat, SEAT_NAMES[seat], call_name(bid), wins=(seat, bid) == winning)
            for seat, bid in deal.calls
        ]


@dataclass(frozen=True, kw_only=True)
class ScoreFigure(Figure):
    """The score sheet after a bidding and so many tricks for each seat."""

    bidding: BiddingFigure
    tricks: BySeat[int]
    surrendered_by: Seat | None = None

    @property
    def deal(self) -> Deal:
        winners = tuple(seat for seat in SEATS for _ in range(self.tricks[seat]))
        deal = replace(self.bidding.deal, winners=winners, phase=Phase.PLAY)
        if self.surrendered_by is None:
            return replace(deal, phase=Phase.DONE)
        return deal.apply(self.surrendered_by, Surrender())

    def rows(self) -> Iterator[Scored]:
        deal = self.deal
        for name, bid, tricks, points in zip(
            SEAT_NAMES, deal.bids, deal.tricks_won, deal.points, strict=True
        ):
            owed = None if bid is None else call_name(bid)
            yield Scored(name, owed, tricks, signed(points), lost=points < 0)

    def pair_totals(self) -> tuple[str, ...]:
        """The reader's pair, and then the other."""
        deal = self.deal
        if not deal.game.partners:
            return ()
        totals = Match(Terms(deal.game, length=1), deal, sheet=(SheetRow.of(deal),)).totals
        return signed(totals[READER]), signed(totals[after(READER)])


def _cards(spelling: str) -> Cards:
    return tuple(map(Card, spelling.split()))


def _trick(spelling: str, leader: Seat) -> Trick:
    return tuple(SeatCard(after(leader, n), card) for n, card in enumerate(_cards(spelling)))
