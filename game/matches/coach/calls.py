"""Counting a hand, and why one call or trump is better than another."""

from game.engine.bidding import NIL, Auction
from game.engine.cards import Cards, Suit, of_suit, rank_of, suit_of
from game.engine.moves import PASS, Call, Move, NameTrump
from game.engine.views import DealView
from game.matches.coach.comparison import OFTEN
from game.matches.coach.effects import scored_with
from game.matches.coach.outlook import Outlook
from game.matches.coach.why import Count, Kind, Reason

HIGH, SMALL = 12, 6  # ranks
SAFE = 65  # percent; a bid that is made less often is called a risk


def declaring(view: DealView, bid: int, suit: Suit) -> list[Move]:
    """The moves by which the seat would come to play for this bid and trump."""
    if view.game.fixed_trump:
        return [Call(bid)]
    still_in = view.game.seats - 1 - sum(call.bid is None for call in view.calls)
    passes = [PASS] * still_in if bid < view.game.hand_size else []
    return [Call(bid), *passes, NameTrump(suit)]


def count(view: DealView, suit: Suit, outlook: Outlook) -> Count:
    assert view.seat is not None
    tricks = outlook.tricks(scored_with(view.game, view.seat))
    takers = tuple(card for card in view.hand if outlook.takes[card] >= 1 / 2)
    return Count(suit, round(tricks, 1), takers)


def for_a_trump(view: DealView, better: Count, worse: Count) -> Reason | None:
    if better.tricks <= worse.tricks:
        return None
    length = len(of_suit(view.hand, better.suit))
    if length > len(of_suit(view.hand, worse.suit)):
        return Reason(Kind.LONGER_TRUMPS, suit=better.suit, count=length, tricks=better.tricks)
    return Reason(Kind.BETTER_TRUMPS, suit=better.suit, tricks=better.tricks)


def for_an_own_bid(
    view: DealView, better: int, worse: int, bad: Outlook, hand: Count
) -> Reason | None:
    if better == NIL:
        return Reason(
            Kind.CAN_DUCK if _can_duck(view.hand) else Kind.FIT_FOR_NIL, tricks=hand.tricks
        )
    if worse == NIL:
        return Reason(Kind.UNFIT_FOR_NIL, max(view.hand, key=bad.takes.__getitem__))
    if better > worse:
        return Reason(Kind.UNDERBID, tricks=hand.tricks)
    return Reason(
        Kind.OVERBID if round(hand.tricks) < worse else Kind.NO_MARGIN, tricks=hand.tricks
    )


def _can_duck(hand: Cards) -> bool:
    """Whether there are high cards, and a small one in each of their suits."""
    suits = {suit_of(card) for card in hand if rank_of(card) >= HIGH}
    return bool(suits) and all(min(map(rank_of, of_suit(hand, s))) <= SMALL for s in suits)


def in_an_auction(
    view: DealView,
    choices: tuple[Call, Call],
    outlooks: tuple[Outlook, Outlook],
    hand: Count,
    chance: float,
) -> Reason | None:
    """The better call comes first. `chance` is that of making the bid with the best trump."""
    assert view.seat is not None
    (better, worse), (good, bad) = choices, outlooks
    ours = scored_with(view.game, view.seat)

    def declares(outlook: Outlook) -> float:
        return outlook.mean(lambda tally: tally.declarer == view.seat)

    def counted(kind: Kind) -> Reason:
        return Reason(kind, suit=hand.suit, tricks=hand.tricks)

    if better.bid is None:
        if declares(good) >= OFTEN:
            return Reason(Kind.FORCED_IS_CHEAPER, count=_forced(view))
        if chance < SAFE:
            return counted(Kind.SHORT_OF_THE_BID)
        if [call.bid for call in view.calls] == [None] * (view.game.seats - 1):
            first = view.game.after(view.dealer)
            return Reason(Kind.LEAVE_THE_FORCED, seat=first, count=_forced(view))
        bidders = [call.seat for call in view.calls if call.bid is not None]
        if bidders and bidders[-1] in ours:
            return Reason(Kind.PARTNER_HAS_BID)
        return Reason(Kind.GOOD_IN_DEFENCE, tricks=round(good.tricks(ours), 1))
    if worse.bid is None:
        if hand.tricks >= better.bid:
            return counted(Kind.WORTH_THE_BID)
        if (extra := round(hand.tricks - bad.tricks(ours), 1)) >= 1:
            return Reason(Kind.NEEDS_OWN_TRUMP, suit=hand.suit, tricks=extra)
        return None
    if better.bid < worse.bid:
        return counted(Kind.BID_NO_MORE)
    return counted(Kind.SHUT_OUT) if declares(good) > declares(bad) else None


def _forced(view: DealView) -> int:
    assert isinstance(view.game.bidding, Auction)
    return view.game.bidding.forced
