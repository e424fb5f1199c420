"""Gömmeli: an auction for three. The declarer takes a kitty of four cards, and buries four."""

from game.engine import scoring
from game.engine.bidding import Auction
from game.engine.games.base import Game, Speed
from game.engine.play import KEEP_TRUMPS, STRICT_PLAY, PlayRules
from game.engine.scoring import Tally
from game.engine.seats import Seat


class Gommeli(Game, frozen=True, tag="gommeli"):
    break_trumps: bool = True
    blind: bool = False  # "Kanlı": the declarer buries first, and only then takes the kitty.

    seats = 3
    hand_size = 16
    kitty_size = 4
    prizes = (2, 1)
    speeds = (Speed.LONG, Speed.CALM, Speed.NORMAL, Speed.FAST)

    @property
    def bidding(self) -> Auction:
        return Auction(lowest=8, highest=16, forced=7)

    @property
    def play(self) -> PlayRules:
        return PlayRules(leading=(KEEP_TRUMPS,) if self.break_trumps else (), following=STRICT_PLAY)

    def points(self, seat: Seat, tally: Tally) -> int:
        return scoring.tricks_count((seat,), tally, no_trick=scoring.missed(tally.contract))
