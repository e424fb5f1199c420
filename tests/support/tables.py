"""Tables in the test database, under a clock that the test moves."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from game.engine.live.commands import AddSalt, MemberMove
from game.engine.moves import parse_move
from game.matches.actions import bot_moves, play
from game.matches.clocks import presence
from game.matches.clocks.models import Uptime
from game.matches.clocks.sweep import sweep
from game.matches.models import Match
from game.refusals import RefusedError
from game.sockets.updates.table import Occupants
from game.tables.actions import lobby, seating
from game.tables.models import Kind, Seat, Table


class Clock:
    def __init__(self, time_machine):
        self.time_machine = time_machine
        self.silent = set()  # the members whose browsers send no heartbeat
        time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
        sweep()

    def jump(self, seconds):
        self.time_machine.shift(timedelta(seconds=seconds))

    def skip_to(self, moment):
        """As if the sweep had run all the while, and found nothing to do."""
        self.time_machine.move_to(moment, tick=False)
        Uptime.objects.update(at=moment)

    def run(self, seconds):
        while seconds > 0:
            step = min(seconds, 2 if seconds < 100 else 5)  # 5 s is not yet an outage.
            self.jump(step)
            seconds -= step
            presence.mark_seen(Seat.objects.exclude(member__in=self.silent))
            sweep()


@contextmanager
def refused(reason):
    with pytest.raises(RefusedError) as refusal:
        yield
    assert refusal.value.reason == reason


def fresh(table):
    return Table.objects.get(pk=table.pk)


def waiting_table(members, **settings):
    """The members sit in order from seat 0, and the first is the host."""
    table = lobby.open_table(members[0], Table(**{"kind": Kind.PRIVATE, "length": 3, **settings}))
    for position, member in enumerate(members[1:], start=1):
        table = lobby.join(table.pk, member, position)
    return table


def running_table(members, **settings):
    """With the first deal dealt, and bots in the other seats."""
    table = waiting_table(members, **settings)
    if table.match_id is None:
        seating.start(table.pk, members[0], table.version)
        table = fresh(table)
    for seat in range(len(members)):
        play.submit(table.match_id, AddSalt(seat, f"{seat:032x}"))
    return table


def state_of(table):
    return Match.objects.get(pk=table.match_id).state


def make_move(table, seat, text):
    play.submit(table.match_id, MemberMove(seat, state_of(table).step, parse_move(text)))


def next_move(table):
    """The command for the first legal move of the seat that is to move."""
    state = state_of(table)
    move = state.match.deal.legal_moves(state.to_move[0])[0]
    return MemberMove(state.to_choose[0], state.step, move)


def connect(table):
    """As the socket of a solo match's member does."""
    for seat in Seat.objects.of_members().filter(table=table):
        presence.report_back(seat.pk, table.match_id, seat.position)


def play_deal(table):
    if state_of(table).put_down:
        connect(table)
    while (match := Match.objects.get(pk=table.match_id)).state.to_move:
        if match.state.bots_to_move:
            bot_moves.move_at_once(match)
        else:
            play.submit(match.pk, next_move(table))


def finished_table(members, **settings):
    table = running_table(members, length=1, **settings)
    play_deal(table)
    return fresh(table)


def sitters(table):
    seats = Occupants([fresh(table)]).seats(table)
    return [seat and (seat.member or "bot") for seat in seats]
