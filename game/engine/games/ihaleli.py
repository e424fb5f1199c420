"""İhaleli, and with `partners` Eşli ihaleli. The winner of an auction names trump and leads."""

from game.engine import scoring
from game.engine.bidding import Auction
from game.engine.games.base import Game, Speed
from game.engine.play import KEEP_TRUMPS, STRICT_PLAY, PlayRules
from game.engine.scoring import Tally
from game.engine.seats import Seat


class Ihaleli(Game, frozen=True, tag="ihaleli"):
    break_trumps: bool = True
    partners: bool = False
    open_hand: bool = True  # The declarer plays their partner's hand, which all can see.

    seats = 4
    hand_size = 13
    prizes = (3, 1)
    speeds = (Speed.LONG, Speed.CALM, Speed.NORMAL, Speed.FAST)
    always_recorded = ("break_trumps",)

    def offers(self, option: str) -> bool:
        return self.partners if option == "open_hand" else super().offers(option)

    @property
    def bidding(self) -> Auction:
        if self.partners:
            return Auction(lowest=8, highest=13, forced=7)
        return Auction(lowest=5, highest=13, forced=4)

    @property
    def play(self) -> PlayRules:
        return PlayRules(leading=(KEEP_TRUMPS,) if self.break_trumps else (), following=STRICT_PLAY)

    def laid_open(self, declarer: Seat) -> Seat | None:
        return self.opposite(declarer) if self.partners and self.open_hand else None

    def points(self, seat: Seat, tally: Tally) -> int:
        no_trick = scoring.missed(tally.contract) if self.partners else scoring.NO_TRICK
        return scoring.tricks_count(self.side_of(seat), tally, no_trick=no_trick)

    @property
    def pair_points_shared(self) -> bool:
        return self.partners

    def points_after_leaving(self, points: int) -> int:
        """A pair's points stand whole, for both."""
        return points if self.partners else 0
