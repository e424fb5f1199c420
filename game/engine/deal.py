"""One deal: bidding, naming trump, thirteen tricks, and the points."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.engine import scoring
from game.engine.bidding import NO_BIDS, Calls, SeatCall
from game.engine.cards import HAND_SIZE, Card, Cards, Suit, sort_hand, suit_of
from game.engine.games import Game
from game.engine.moves import Call, Leave, Move, NameTrump, Play, Surrender
from game.engine.play import SeatCard, Trick, Turn, holder
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.seats import SEATS, BySeat, Seat, after, opposite, with_seat


class Phase(StrEnum):
    BID = "bid"
    TRUMP = "trump"
    PLAY = "play"
    DONE = "done"


class Deal(Struct, frozen=True):
    game: Game
    dealer: Seat
    hands: BySeat[Cards]  # the cards not yet played
    trump: Suit | None
    phase: Phase = Phase.BID
    calls: Calls = ()
    bids: BySeat[int | None] = NO_BIDS  # what each seat owes, once the bidding is over
    declarer: Seat | None = None
    plays: tuple[SeatCard, ...] = ()
    winners: tuple[Seat, ...] = ()  # of the finished tricks
    trumps_broken: bool = False
    surrendered_by: Seat | None = None
    left: tuple[Seat, ...] = ()  # the seats that left during this deal

    @classmethod
    def begin(cls, game: Game, dealer: Seat, hands: Iterable[Iterable[Card]]) -> Self:
        return cls(game, dealer, tuple(map(sort_hand, hands)), trump=game.fixed_trump)

    @property
    def first_seat(self) -> Seat:
        return after(self.dealer)

    @property
    def contract(self) -> int | None:
        return None if self.declarer is None else self.bids[self.declarer]

    @property
    def trick(self) -> Trick:
        """The cards of the trick under way."""
        return self.plays[len(self.winners) * len(SEATS) :]

    @property
    def last_trick(self) -> Trick:
        return self.plays[: len(self.winners) * len(SEATS)][-len(SEATS) :]

    @property
    def tricks_won(self) -> BySeat[int]:
        return tuple(map(self.winners.count, SEATS))

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """One seat; several during sealed bids; none once the deal is done."""
        if self.phase is Phase.DONE:
            return ()
        if self.phase is Phase.BID:
            return self.game.bidding.to_call(self.calls, self.first_seat)
        if trick := self.trick:
            return (after(trick[-1].seat),)
        if self.winners:
            return (self.winners[-1],)
        return (self.first_seat if self.declarer is None else self.declarer,)

    @property
    def points(self) -> BySeat[int]:
        """What each seat scores in a deal that is done."""
        return tuple(map(self._points_of, SEATS))

    def legal_moves(self, seat: Seat) -> tuple[Move, ...]:
        """Surrendering and leaving aside."""
        if seat not in self.to_move:
            return ()
        if self.phase is Phase.BID:
            return tuple(map(Call, self.game.bidding.choices(self.calls)))
        if self.phase is Phase.TRUMP:
            return tuple(map(NameTrump, Suit))
        forbidden = self.forbidden_cards(seat)
        return tuple(Play(card) for card in self.hands[seat] if card not in forbidden)

    def forbidden_cards(self, seat: Seat) -> dict[Card, Reason]:
        """Why each card that `seat` cannot play right now would be refused."""
        hand = self.hands[seat]
        if self.phase is not Phase.PLAY or self.trump is None:
            return dict.fromkeys(hand, Reason.WRONG_PHASE)
        if seat not in self.to_move:
            return dict.fromkeys(hand, Reason.NOT_YOUR_TURN)
        return self.game.play.forbidden(hand, Turn(self.trick, self.trump, self.trumps_broken))

    def apply(self, seat: Seat, move: Move) -> Self:
        """The deal after the move. Raises IllegalMoveError."""
        match move:
            case Call(bid) if self.phase is Phase.BID:
                return self._call(seat, bid)
            case NameTrump(suit) if self.phase is Phase.TRUMP:
                self._require_turn(seat)
                return replace(self, trump=suit, phase=Phase.PLAY)
            case Play(card) if self.phase is Phase.PLAY:
                return self._play(seat, card)
            case Surrender() if self.phase is Phase.PLAY and self.game.allows_surrender:
                return replace(self, surrendered_by=seat, phase=Phase.DONE)
            case Leave() if self.phase is not Phase.DONE:
                return replace(self, left=(*self.left, seat))
        raise IllegalMoveError(Reason.WRONG_PHASE)

    def _require_turn(self, seat: Seat) -> None:
        if seat not in self.to_move:
            raise IllegalMoveError(Reason.NOT_YOUR_TURN)

    def _call(self, seat: Seat, bid: int | None) -> Self:
        self._require_turn(seat)
        bidding = self.game.bidding
        if bid not in bidding.choices(self.calls):
            raise IllegalMoveError(Reason.BAD_BID)
        calls = (*self.calls, SeatCall(seat, bid))
        if bidding.to_call(calls, self.first_seat):
            return replace(self, calls=calls)
        bids, declarer = bidding.agreement(calls, self.first_seat)
        phase = Phase.TRUMP if self.trump is None else Phase.PLAY
        return replace(self, calls=calls, bids=bids, declarer=declarer, phase=phase)

    def _play(self, seat: Seat, card: Card) -> Self:
        assert self.trump is not None, "trump is named before the play"
        self._require_turn(seat)
        if card not in self.hands[seat]:
            raise IllegalMoveError(Reason.NOT_IN_HAND)
        if reason := self.forbidden_cards(seat).get(card):
            raise IllegalMoveError(reason)
        hand = self.hands[seat]
        index = hand.index(card)
        deal = replace(
            self,
            hands=with_seat(self.hands, seat, hand[:index] + hand[index + 1 :]),
            plays=(*self.plays, SeatCard(seat, card)),
            trumps_broken=self.trumps_broken or suit_of(card) is self.trump,
        )
        if len(deal.trick) < len(SEATS):
            return deal
        winners = (*self.winners, holder(deal.trick, self.trump).seat)
        phase = Phase.DONE if len(winners) == HAND_SIZE else Phase.PLAY
        return replace(deal, winners=winners, phase=phase)

    def _points_of(self, seat: Seat) -> int:
        bid = self.bids[seat]
        if bid is not None and self.surrendered_by in (seat, opposite(seat)):
            points = scoring.missed(bid)
        else:
            points = self.game.score(bid, self.winners.count(seat))
        if seat in self.left:
            return scoring.after_leaving(points, partners=self.game.partners)
        return points
