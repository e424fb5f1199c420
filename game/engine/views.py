"""What one seat may know of a deal. Browsers and bots get this, and never the deal itself."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.bidding import Calls
from game.engine.cards import Card, Cards, Suit
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.play import SeatCard, Trick
from game.engine.refusals import Reason
from game.engine.seats import BySeat, Seat


class DealView(Struct, frozen=True):
    game: Game
    phase: Phase
    dealer: Seat
    to_move: tuple[Seat, ...]
    sealed: bool  # if so, `calls` has only the seat's own until the bidding is over
    calls: Calls
    bids: BySeat[int | None]
    declarer: Seat | None
    trump: Suit | None
    plays: tuple[SeatCard, ...]
    trick: Trick
    last_trick: Trick
    winners: tuple[Seat, ...]
    tricks_won: BySeat[int]
    # The rest is the seat's own, and empty for a spectator.
    seat: Seat | None
    hand: Cards
    legal: tuple[str, ...]
    forbidden: dict[Card, Reason]


def deal_view(deal: Deal, seat: Seat | None) -> DealView:
    """Built up from what `seat` may see, so a new field of `Deal` is hidden until named here."""
    public = DealView(
        game=deal.game,
        phase=deal.phase,
        dealer=deal.dealer,
        to_move=deal.to_move,
        sealed=deal.game.bidding.sealed,
        calls=_calls_heard(deal, None),
        bids=deal.bids,
        declarer=deal.declarer,
        trump=deal.trump,
        plays=deal.plays,
        trick=deal.trick,
        last_trick=deal.last_trick,
        winners=deal.winners,
        tricks_won=deal.tricks_won,
        seat=None,
        hand=(),
        legal=(),
        forbidden={},
    )
    return public if seat is None else with_own_hand(public, deal, seat)


def with_own_hand(public: DealView, deal: Deal, seat: Seat) -> DealView:
    return replace(
        public,
        seat=seat,
        calls=_calls_heard(deal, seat),
        hand=deal.hands[seat],
        legal=tuple(map(str, deal.legal_moves(seat))),
        forbidden=deal.forbidden_cards(seat),
    )


def _calls_heard(deal: Deal, seat: Seat | None) -> Calls:
    if deal.phase is Phase.BID and deal.game.bidding.sealed:
        return tuple(call for call in deal.calls if call.seat == seat)
    return deal.calls
