"""Matches for gold with real cards, which are settled and gone through as on the site."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from accounts.models import Member
from game.engine.games import MODES
from game.engine.moves import Leave, Move
from game.engine.views import DealView
from game.farming import actions as farming
from game.matches.models import Match
from game.tables.actions import lobby, seating
from game.tables.models import Kind, Status, Table
from tests.bench import seeding
from tests.bench.farming import styles
from tests.bench.farming.styles import Style

STAKE = 100


class Sitter(NamedTuple):
    member: Member
    style: Style


Lineup = Sequence[Sitter]  # Bots take the seats after them.


def sign_up(*ways: Style) -> list[Sitter]:
    return list(map(Sitter, seeding.new_members(len(ways)), ways))


class Tables:
    def __init__(self, mode: str, rng: Random, length: int) -> None:
        self.mode, self.game, self.rng, self.length = mode, MODES[mode], rng, length

    def play(self, lineup: Lineup, kind: Kind = Kind.PUBLIC) -> Match:
        """And lets the search for rings catch up."""
        match = self._start([each.member for each in lineup], kind)
        secrets = tuple(self.rng.randbytes(32).hex() for _ in match.state.secrets)
        match.state = replace(match.state, secrets=secrets)
        seated: dict[int | None, Style] = dict(enumerate(each.style for each in lineup))

        def choose(view: DealView) -> Move:
            move = seated.get(view.seat, styles.strong)(view, self.rng)
            if isinstance(move, Leave):
                del seated[view.seat]
            return move

        seeding.play_ahead(match, choose)
        for each in lineup:
            seating.stand_up_between_matches(each.member)
        match.players.update(quit_at=None)  # The wait after leaving is over.
        while farming.advance():
            pass
        return match

    def _start(self, members: Sequence[Member], kind: Kind) -> Match:
        draft = Table(mode=self.mode, kind=kind, stake=STAKE, length=self.length)
        table = lobby.open_table(members[0], draft)
        for position, member in enumerate(members[1:], start=1):
            table = lobby.join(table.pk, member, position)
        if table.status == Status.WAITING:
            seating.start(table.pk, members[0], table.version)
        return Match.objects.select_related("table").get(table=table)
