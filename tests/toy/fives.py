"""Fives: a game that shows that one file is enough. docs/developing/adding-a-game.md has it."""

from typing import Literal

from game.engine import scoring
from game.engine.bidding import Auction
from game.engine.games import Game, Speed
from game.engine.play import FOLLOW, PlayRules


class Fives(Game, frozen=True, tag="fives"):
    penalty: Literal[20, 40] = 20  # for taking no trick

    seats = 5
    hand_size = 10
    kitty_size = 2
    prizes = (3, 2)
    speeds = (Speed.NORMAL, Speed.CALM, Speed.FAST)

    @property
    def bidding(self):
        return Auction(lowest=3, highest=10, forced=2)

    @property
    def play(self):
        return PlayRules(leading=(), following=(FOLLOW,))

    def points(self, seat, tally):
        return scoring.tricks_count((seat,), tally, no_trick=-self.penalty)
