"""What one seat may know of a deal. Browsers and bots get this, and never the deal itself."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine import games
from game.engine.bidding import Calls
from game.engine.cards import Card, Cards, Suit
from game.engine.deal import Deal, Phase
from game.engine.play import SeatCard, Trick
from game.engine.refusals import Reason
from game.engine.seats import BySeat, Seat


class Score(Struct, frozen=True):
    """The match around a deal."""

    totals: BySeat[int]  # before this deal
    deals_left: int  # after it


class DealView(Struct, frozen=True):
    game: "games.Registered"
    phase: Phase
    dealer: Seat
    to_move: tuple[Seat, ...]  # whose call or card is due
    chooser: Seat | None  # who picks it, while one seat is to move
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
    hand_sizes: BySeat[int]
    open_hand: Seat | None
    kitty_left: int  # cards that still lie face down
    to_bury: int
    score: Score | None  # None for a deal by itself
    # These are empty as far as the seat may not see them.
    seen_hands: dict[Seat, Cards]  # of other seats
    kitty: Cards
    buried: Cards
    # The rest is the seat's own, and empty for a spectator.
    seat: Seat | None = None
    hand: Cards = ()
    legal: tuple[str, ...] = ()  # for whichever hand is due, if this seat chooses
    forbidden: dict[Card, Reason] = {}
    # Only a live match offers claims.
    can_claim: bool = False
    claimed_by: Seat | None = None

    def hand_of(self, seat: Seat) -> Cards:
        """For the viewer's own seat, or one of `seen_hands`."""
        return self.hand if seat == self.seat else self.seen_hands[seat]


def deal_view(
    deal: Deal, seat: Seat | None, *, score: Score | None = None, handed_over: bool = False
) -> DealView:
    """Built up from what `seat` may see, so a new field of `Deal` is hidden until named here."""
    to_move, open_seat, done = deal.to_move, deal.open_seat, deal.phase is Phase.DONE
    public = DealView(
        game=deal.game,
        phase=deal.phase,
        dealer=deal.dealer,
        to_move=to_move,
        chooser=deal.chooser(to_move[0], handed_over=handed_over) if len(to_move) == 1 else None,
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
        hand_sizes=tuple(map(len, deal.hands)),
        open_hand=open_seat,
        kitty_left=0 if deal.kitty_taken else len(deal.kitty),
        to_bury=len(deal.kitty) - len(deal.buried),
        score=score,
        seen_hands={} if open_seat is None else {open_seat: deal.hands[open_seat]},
        kitty=deal.kitty if done else (),
        buried=deal.buried if done else (),
    )
    return public if seat is None else from_seat(public, deal, seat)


def from_seat(public: DealView, deal: Deal, seat: Seat) -> DealView:
    """A spectator's view, which all seats share, and what this one alone may see."""
    view = replace(public, seat=seat, calls=_calls_heard(deal, seat), hand=deal.hands[seat])
    if seat == deal.declarer and deal.kitty:
        view = replace(view, kitty=deal.kitty if deal.kitty_taken else (), buried=deal.buried)
    if seat == public.open_hand and deal.declarer is not None:
        view = replace(view, seen_hands={deal.declarer: deal.hands[deal.declarer]})

    if public.chooser not in (None, seat):
        waiting = Reason.NOT_YOUR_TURN if deal.phase is Phase.PLAY else Reason.WRONG_PHASE
        return replace(view, forbidden=dict.fromkeys(view.hand, waiting))
    due = seat if public.chooser is None else public.to_move[0]
    forbidden = deal.forbidden_cards(due)
    if public.open_hand in deal.game.side_of(seat):
        forbidden |= dict.fromkeys(deal.hands[deal.game.opposite(due)], Reason.OTHER_HAND)
    return replace(view, legal=tuple(map(str, deal.legal_moves(due))), forbidden=forbidden)


def _calls_heard(deal: Deal, seat: Seat | None) -> Calls:
    if deal.phase is Phase.BID and deal.game.bidding.sealed:
        return tuple(call for call in deal.calls if call.seat == seat)
    return deal.calls
