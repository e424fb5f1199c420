"""One deal: bidding, naming trump, burying, the tricks, and the points."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.engine import games
from game.engine.bidding import Calls, Order, SeatCall
from game.engine.cards import Card, Cards, Suit, sort_hand, suit_of
from game.engine.moves import Bury, Call, Leave, Move, NameTrump, Play, Surrender
from game.engine.play import SeatCard, Trick, Turn, holder
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.scoring import Tally
from game.engine.seats import BySeat, Seat, with_seat


class Phase(StrEnum):
    BID = "bid"
    TRUMP = "trump"
    BURY = "bury"
    PLAY = "play"
    DONE = "done"


class Deal(Struct, frozen=True, dict=True):
    game: "games.Registered"
    dealer: Seat
    hands: BySeat[Cards]  # the cards not yet played
    trump: Suit | None
    bids: BySeat[int | None]  # what each seat owes, once the bidding is over
    phase: Phase = Phase.BID
    calls: Calls = ()
    declarer: Seat | None = None
    kitty: Cards = ()  # as it was dealt
    buried: Cards = ()
    plays: tuple[SeatCard, ...] = ()
    winners: tuple[Seat, ...] = ()  # of the finished tricks
    trumps_broken: bool = False
    surrendered_by: Seat | None = None
    left: tuple[Seat, ...] = ()  # the seats that left during this deal

    @classmethod
    def begin(
        cls,
        game: games.Game,
        dealer: Seat,
        hands: Iterable[Iterable[Card]],
        kitty: Iterable[Card] = (),
    ) -> Self:
        held, no_bids = tuple(map(sort_hand, hands)), (None,) * game.seats
        return cls(game, dealer, held, game.fixed_trump, no_bids, kitty=sort_hand(kitty))

    @property
    def first_seat(self) -> Seat:
        return self.game.after(self.dealer)

    @property
    def contract(self) -> int | None:
        return None if self.declarer is None else self.bids[self.declarer]

    @property
    def forced(self) -> bool:
        """Whether the declarer plays only because all passed."""
        return self.declarer is not None and all(bid is None for _, bid in self.calls)

    @property
    def kitty_taken(self) -> bool:
        if self.phase is Phase.BURY:
            return not self.game.blind
        return self.phase in (Phase.PLAY, Phase.DONE)

    @property
    def allows_surrender(self) -> bool:
        return self.game.allows_surrender and self.phase is Phase.PLAY

    @property
    def open_seat(self) -> Seat | None:
        """Whose hand lies open to everyone."""
        if self.phase is not Phase.PLAY or self.declarer is None:
            return None
        return self.game.laid_open(self.declarer)

    @property
    def trick(self) -> Trick:
        """The cards of the trick under way."""
        return self.plays[len(self.winners) * self.game.seats :]

    @property
    def last_trick(self) -> Trick:
        return self.plays[: len(self.winners) * self.game.seats][-self.game.seats :]

    @cached_property
    def tricks_won(self) -> BySeat[int]:
        return tuple(map(self.winners.count, self.game.every_seat))

    @cached_property
    def to_move(self) -> tuple[Seat, ...]:
        """Whose call or card is due: one seat; several during sealed bids; none at the end."""
        if self.phase is Phase.DONE:
            return ()
        if self.phase is Phase.BID:
            return self.game.bidding.to_call(self.calls, self._order)
        if trick := self.trick:
            return (self.game.after(trick[-1].seat),)
        if self.winners:
            return (self.winners[-1],)
        return (self.first_seat if self.declarer is None else self.declarer,)

    def chooser(self, seat: Seat, *, handed_over: bool = False) -> Seat:
        """Who picks `seat`'s move. The declarer plays an open hand, or hands both over to it."""
        open_seat = self.open_seat
        if open_seat is None or self.declarer is None or seat not in (self.declarer, open_seat):
            return seat
        return open_seat if handed_over else self.declarer

    @property
    def points(self) -> BySeat[int]:
        """What each seat scores in a deal that is done."""
        return self.points_if(surrendered_by=self.surrendered_by)

    def points_if(self, surrendered_by: Seat | None) -> BySeat[int]:
        """If the deal ended here."""
        return _points(self.game, self.tally_if(surrendered_by), self.left)

    def tally_if(self, surrendered_by: Seat | None) -> Tally:
        return Tally(self.bids, self.tricks_won, self.declarer, surrendered_by)

    def legal_moves(self, seat: Seat) -> tuple[Move, ...]:
        """Surrendering and leaving aside."""
        if seat not in self.to_move:
            return ()
        if self.phase is Phase.BID:
            return tuple(map(Call, self.game.bidding.choices(self.calls)))
        if self.phase is Phase.TRUMP:
            return tuple(map(NameTrump, Suit))
        if self.phase is Phase.BURY:
            return tuple(map(Bury, self.hands[seat]))
        forbidden = self.forbidden_cards(seat)
        return tuple(Play(card) for card in self.hands[seat] if card not in forbidden)

    def forbidden_cards(self, seat: Seat) -> dict[Card, Reason]:
        """Why each card that `seat` can neither play nor bury right now would be refused."""
        hand = self.hands[seat]
        if self.phase is Phase.BURY and seat == self.declarer:
            return {}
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
                return replace(self, trump=suit)._with_trump_known()
            case Bury(card) if self.phase is Phase.BURY:
                return self._bury(seat, card)
            case Play(card) if self.phase is Phase.PLAY:
                return self._play(seat, card)
            case Surrender() if self.allows_surrender:
                return replace(self, surrendered_by=seat, phase=Phase.DONE)
            case Leave() if self.phase is not Phase.DONE:
                return replace(self, left=(*self.left, seat))
        raise IllegalMoveError(Reason.WRONG_PHASE)

    @property
    def _order(self) -> Order:
        return (*range(self.dealer + 1, self.game.seats), *range(self.dealer + 1))

    def _require_turn(self, seat: Seat) -> None:
        if seat not in self.to_move:
            raise IllegalMoveError(Reason.NOT_YOUR_TURN)

    def _call(self, seat: Seat, bid: int | None) -> Self:
        self._require_turn(seat)
        bidding = self.game.bidding
        if bid not in bidding.choices(self.calls):
            raise IllegalMoveError(Reason.BAD_BID)
        calls = (*self.calls, SeatCall(seat, bid))
        if bidding.to_call(calls, self._order):
            return replace(self, calls=calls)
        bids, declarer = bidding.agreement(calls, self._order)
        agreed = replace(self, calls=calls, bids=bids, declarer=declarer, phase=Phase.TRUMP)
        return agreed if self.trump is None else agreed._with_trump_known()

    def _with_trump_known(self) -> Self:
        if not self.game.kitty_size:
            return replace(self, phase=Phase.PLAY)
        burying = replace(self, phase=Phase.BURY)
        return burying if self.game.blind else burying._with_kitty_in_hand()

    def _with_kitty_in_hand(self) -> Self:
        assert self.declarer is not None, "the kitty is the prize of an auction"
        hand = sort_hand(self.hands[self.declarer] + self.kitty)
        return replace(self, hands=with_seat(self.hands, self.declarer, hand))

    def _hands_without(self, seat: Seat, card: Card) -> BySeat[Cards]:
        self._require_turn(seat)
        if card not in (hand := self.hands[seat]):
            raise IllegalMoveError(Reason.NOT_IN_HAND)
        index = hand.index(card)
        return with_seat(self.hands, seat, hand[:index] + hand[index + 1 :])

    def _bury(self, seat: Seat, card: Card) -> Self:
        deal = replace(self, hands=self._hands_without(seat, card), buried=(*self.buried, card))
        if len(deal.buried) < self.game.kitty_size:
            return deal
        playing = replace(deal, phase=Phase.PLAY)
        return playing._with_kitty_in_hand() if self.game.blind else playing

    def _play(self, seat: Seat, card: Card) -> Self:
        assert self.trump is not None, "trump is named before the play"
        hands = self._hands_without(seat, card)
        if reason := self.forbidden_cards(seat).get(card):
            raise IllegalMoveError(reason)
        deal = replace(
            self,
            hands=hands,
            plays=(*self.plays, SeatCard(seat, card)),
            trumps_broken=self.trumps_broken or suit_of(card) is self.trump,
        )
        if len(deal.trick) < self.game.seats:
            return deal
        winners = (*self.winners, holder(deal.trick, self.trump).seat)
        phase = Phase.DONE if len(winners) == self.game.hand_size else Phase.PLAY
        return replace(deal, winners=winners, phase=phase)


@lru_cache(maxsize=8192)  # Every view says what a surrender would score.
def _points(game: games.Game, tally: Tally, left: tuple[Seat, ...]) -> BySeat[int]:
    scored = ((seat, game.points(seat, tally)) for seat in game.every_seat)
    return tuple(game.points_after_leaving(p) if seat in left else p for seat, p in scored)
