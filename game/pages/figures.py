"""The kinds of example that a page can draw. Each holds a position, and asks the engine the rest.

The reader has seat 0, and cards and moves are spelled as in a record.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.cards import DECK, Card, Cards, Suit, of_suit, rank_of, sort_hand, suit_of
from game.engine.claims import winning_order
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.match import MatchState, SheetRow, Terms
from game.engine.moves import Bury, NameTrump, Surrender, parse_move
from game.engine.play import SeatCard, Trick, Turn, holder
from game.engine.refusals import Reason
from game.engine.seats import BySeat, Seat, with_seat
from game.engine.views import deal_view
from game.wording.cards import SEAT_NAMES, SUIT_NAMES, Face, Text, call_name
from ledger.templatetags.numbers import signed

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
        return [Face(card, card in masters) for card in _hand(self.hand)]


@dataclass(frozen=True, kw_only=True)
class TrickFigure(FigureWithTrump):
    """A finished trick, with the card marked that takes it."""

    trick: str
    leader: Seat = READER

    @property
    def winner(self) -> SeatCard:
        return holder(self._whole, self.trump)

    def played(self) -> list[Played]:
        return [
            Played(SEAT_NAMES[seat], Face(card, card == self.winner.card))
            for seat, card in self._whole
        ]

    @property
    def _whole(self) -> Trick:
        return _trick(self.trick, self.leader, seats=len(self.trick.split()))


@dataclass(frozen=True, kw_only=True)
class TurnFigure(FigureWithTrump):
    """The reader's turn, with the cards marked that may be played."""

    game: Game
    hand: str
    trick: str = ""

    @property
    def forbidden(self) -> dict[Card, Reason]:
        turn = Turn(self._so_far, self.trump, trumps_broken=False)
        return self.game.play.forbidden(self._hand_due, turn)

    def played(self) -> list[Played]:
        return [Played(SEAT_NAMES[seat], Face(card)) for seat, card in self._so_far]

    def faces(self) -> list[Face]:
        forbidden = self.forbidden
        return [Face(card, card not in forbidden) for card in self._hand_due]

    @property
    def _seat_due(self) -> Seat:
        return READER

    @property
    def _hand_due(self) -> Cards:
        return _hand(self.hand)

    @property
    def _so_far(self) -> Trick:
        leader = self.game.after(self._seat_due, -len(_cards(self.trick)))
        return _trick(self.trick, leader, self.game.seats)


@dataclass(frozen=True, kw_only=True)
class OpenHandFigure(TurnFigure):
    """The reader has declared, and it is the turn of the open hand."""

    open_hand: str

    def own_faces(self) -> list[Face]:
        return list(map(Face, _hand(self.hand)))

    @property
    def _seat_due(self) -> Seat:
        seat = self.game.laid_open(READER)
        assert seat is not None, "this game has no open hand"
        return seat

    @property
    def _hand_due(self) -> Cards:
        return _hand(self.open_hand)


@dataclass(frozen=True, kw_only=True)
class BuryFigure(FigureWithTrump):
    """The cards that the reader chooses from as declarer, with the buried ones marked."""

    game: Game
    hand: str
    kitty: str
    buried: str

    def kitty_faces(self) -> list[Face]:
        return list(map(Face, _hand(self.kitty)))

    def faces(self) -> list[Face]:
        before = deal = _declared(self.game, self.trump, _cards(self.hand), _cards(self.kitty))
        for card in _cards(self.buried):
            deal = deal.apply(READER, Bury(card))
        return [Face(card, card in deal.buried) for card in before.hands[READER]]


@dataclass(frozen=True, kw_only=True)
class EndingFigure(FigureWithTrump):
    """The reader is to lead, and all but these cards went in tricks where everyone followed."""

    game: Game
    hand: str
    outstanding: str

    @property
    def can_claim(self) -> bool:
        hand, outstanding, seats = _hand(self.hand), _cards(self.outstanding), self.game.seats
        gone = [card for card in sort_hand(DECK) if card not in hand + outstanding]
        deal = replace(
            _declared(self.game, self.trump, hand),
            hands=(hand, *(outstanding[n :: seats - 1] for n in range(seats - 1))),
            plays=_trick(" ".join(gone), READER, seats),
            winners=(READER,) * (len(gone) // seats),
            trumps_broken=True,
        )
        return winning_order(deal_view(deal, READER)) is not None

    def faces(self) -> list[Face]:
        return list(map(Face, _hand(self.hand)))

    def outstanding_faces(self) -> list[Face]:
        return list(map(Face, _hand(self.outstanding)))


@dataclass(frozen=True, kw_only=True)
class BiddingFigure(Figure):
    """A whole bidding, in which the reader is the first seat."""

    game: Game
    calls: tuple[str, ...]

    @property
    def deal(self) -> Deal:
        deal = _dealt(self.game)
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
        winners = tuple(seat for seat, won in enumerate(self.tricks) for _ in range(won))
        deal = replace(self.bidding.deal, winners=winners, phase=Phase.PLAY)
        if self.surrendered_by is None:
            return replace(deal, phase=Phase.DONE)
        return deal.apply(self.surrendered_by, Surrender())

    def rows(self) -> Iterator[Scored]:
        deal = self.deal
        for seat, points in enumerate(deal.points):
            bid, tricks = deal.bids[seat], deal.tricks_won[seat]
            owed = None if bid is None else call_name(bid)
            yield Scored(SEAT_NAMES[seat], owed, tricks, signed(points), lost=points < 0)

    def pair_totals(self) -> tuple[str, ...]:
        """The reader's pair, and then the other."""
        deal = self.deal
        if not deal.game.partners:
            return ()
        totals = MatchState(Terms(deal.game, length=1), deal, sheet=(SheetRow.of(deal),)).totals
        return signed(totals[READER]), signed(totals[deal.game.after(READER)])


def _cards(spelling: str) -> Cards:
    return tuple(map(Card, spelling.split()))


def _hand(spelling: str) -> Cards:
    return sort_hand(_cards(spelling))


def _trick(spelling: str, leader: Seat, seats: int) -> Trick:
    return tuple(SeatCard((leader + n) % seats, card) for n, card in enumerate(_cards(spelling)))


def _dealt(game: Game, hand: Cards = (), kitty: Cards = ()) -> Deal:
    """The reader speaks first, and nobody else's cards matter."""
    no_cards: BySeat[Cards] = ((),) * game.seats
    return Deal.begin(game, game.after(READER, -1), with_seat(no_cards, READER, hand), kitty)


def _declared(game: Game, trump: Suit, hand: Cards, kitty: Cards = ()) -> Deal:
    """All have passed, and the reader has named trump."""
    deal = _dealt(game, hand, kitty)
    for seat in game.every_seat:
        deal = deal.apply(seat, parse_move("pass"))
    return deal.apply(READER, NameTrump(trump))
