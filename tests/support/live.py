"""A live match without a database, with time passed in by hand."""

from game.engine.live.clock import Timing
from game.engine.live.commands import AddSalt, BotMove, ConnectionLost, MemberMove, Tick
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.engine.live.views import match_view
from game.engine.match import Terms
from game.engine.moves import parse_move

SALT = "5" * 32


class Live:
    def __init__(self, game, length=3, bots=(), speed=None, salted=True):
        self.now, self.log = 0, []
        secrets = [f"{index:064x}" for index in range(length)]
        self.state = LiveMatch.begin(
            Terms(game, length), Timing.of(speed or game.speeds[0]), secrets, bots, 0
        )
        for seat in game.every_seat if salted else ():
            self.do(AddSalt(seat, SALT))

    def do(self, command):
        outcome = apply(self.state, command, self.now)
        self.state = outcome.state
        self.log += [(m.deal_index, m.seat, str(m.move), m.source) for m in outcome.moves]

    def move(self, seat, text, step=None):
        self.do(MemberMove(seat, step or self.state.step, parse_move(text)))

    def tick_at(self, now):
        self.now = now
        self.do(Tick())

    def time_out(self):
        self.tick_at(self.state.due_at)

    def play_until(self, condition):
        while not condition():
            if not self.state.to_choose:
                self.time_out()
                continue
            seat = self.state.to_choose[0]
            command = BotMove if self.state.players[seat].is_bot else MemberMove
            self.do(command(seat, self.state.step, self.deal.legal_moves(self.deal.to_move[0])[0]))

    def drop_until_taken_over(self, seat):
        self.do(ConnectionLost(seat, since=self.now - 60_000))
        self.do(Tick())

    @property
    def deal(self):
        return self.state.match.deal

    def view(self, seat):
        return match_view(self.state, seat, self.now)
