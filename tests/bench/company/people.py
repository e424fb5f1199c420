"""What the simulated members want and do. All of it is assumed, and none of it was observed."""

import random

from accounts.models import Member
from game.tables.models import Table

EVENING = 3 * 60 * 60  # Each comes once in these seconds, most of them around the middle.
GAMES = {
    "ihaleli": 35,
    "ihaleli-partners": 30,
    "kozmaca": 15,
    "kozmaca-partners": 10,
    "gommeli": 10,
}
STAKES = {0: 45, 100: 22, 250: 13, 500: 12, 1000: 8}
GOES_ON = 0.65  # after a match
STAYS_AT_THE_TABLE = 0.7  # of those who go on

# In seconds
A_MOVE = 3
READING_AN_OFFER = (3, 8)
READING_A_RESULT = (3, 15)
FINDING_THE_BOTS_BUTTON = (15, 45)  # where no bots come by themselves
WAITING_FOR_A_HIGH_STAKE = (30, 120)  # after which they ask for one that bots play for


class Person:
    """`willingness` is the chance that they would play a given other game to have company, and
    again that they would play for a given lower stake. For a higher stake it is half of that.
    """

    def __init__(self, member: Member, seed: str, willingness: float) -> None:
        self.member = member
        self.rng = rng = random.Random(seed)
        self.arrives = rng.triangular(0, EVENING)
        [self.mode] = rng.choices(list(GAMES), list(GAMES.values()))
        [self.stake] = rng.choices(list(STAKES), list(STAKES.values()))
        self.modes = {self.mode} | {mode for mode in GAMES if rng.random() < willingness}
        self.stakes = {self.stake} | {
            stake for stake in STAKES if rng.random() < willingness / (1 + (stake > self.stake))
        }
        self.matches_left = 1
        while rng.random() < GOES_ON:
            self.matches_left += 1

        self.waiting_since: float | None = None
        self.dealt_at: float | None = None
        self.chose_to_wait = False  # at a table that said that it waits for people
        self.is_reading_an_offer = False
        self.last_seen: set[tuple[int, int]] = set()  # tables that suit them, with versions

    def would_play(self, table: Table) -> bool:
        return table.mode in self.modes and table.stake in self.stakes
