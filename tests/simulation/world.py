"""Random members at real tables, under a fake clock, with a broker that cannot be trusted."""

import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils import timezone

from game.engine.games import MODES, every_game
from game.engine.live.commands import AddSalt, ClaimRest, ComeBack, MemberMove, SetPaused, TakeBack
from game.engine.live.views import match_view
from game.engine.moves import Leave, Surrender, parse_move
from game.matches.actions import play
from game.matches.clocks import presence
from game.matches.clocks.sweep import sweep
from game.refusals import RefusedError
from game.tables.actions import lobby, offers, rematch, seating
from game.tables.company import offers_at
from game.tables.models import Kind, Seat, Status, Table
from ledger.actions import wallets

SWEEP_EVERY = 2
GAMES_BY_MODE = [[game for game in every_game() if game.mode == mode] for mode in MODES]


class World:
    def __init__(self, rng: random.Random, members, clock, sent_tasks):
        self.rng, self.members, self.clock, self.sent = rng, members, clock, sent_tasks
        self.queued = []
        self.offline_until = dict.fromkeys(members, timezone.now())
        self.stalling_until = dict(self.offline_until)
        self.tasks_run = 0

    def turn(self, *, members_act):
        """Two seconds pass."""
        self.clock.jump(SWEEP_EVERY if self.rng.random() > 0.002 else 90)  # or the site was down
        self.run_worker()
        if members_act:
            online = [m for m in self.members if self.offline_until[m] <= timezone.now()]
            presence.mark_seen(Seat.objects.filter(member__in=online))
            for member in self.rng.sample(online, len(online)):
                with suppress(RefusedError):
                    self.act(member)
                self.run_worker()
        sweep()

    def run_worker(self):
        while True:
            for task in sorted(self.sent):
                fate = self.rng.random()
                if fate < 0.1:
                    continue  # lost
                late = timedelta(seconds=self.rng.uniform(0, 20) if fate < 0.2 else 0)
                self.queued += [task._replace(eta=task.eta + late)] * (2 if fate > 0.9 else 1)
            self.sent.clear()
            due = [task for task in self.queued if task.eta <= timezone.now()]
            if not due:
                return
            self.queued = [task for task in self.queued if task not in due]
            self.tasks_run += len(due)
            for task in due:
                task.run()

    def act(self, member):
        now = timezone.now()
        if self.rng.random() < 0.004:
            self.offline_until[member] = now + timedelta(seconds=self.rng.choice([20, 80, 400]))
        elif self.rng.random() < 0.004:
            self.stalling_until[member] = now + timedelta(seconds=self.rng.choice([30, 150]))
        elif self.rng.random() < 0.01:
            wallets.claim_daily(member)
        seat = Seat.objects.select_related("table__match").filter(member=member).first()
        if seat is None:
            self.find_a_table(member)
        elif seat.table.status == Status.PLAYING:
            self.play(seat, stalling=self.stalling_until[member] > now)
        elif seat.table.status == Status.WAITING:
            self.wait(member, seat.table)
        elif self.rng.random() < 0.3:
            swap = partial(rematch.accept, new_partners=True)
            self.rng.choice([rematch.accept] * 3 + [swap, seating.stand_up])(seat.table_id, member)

    def find_a_table(self, member):
        rng = self.rng
        tables = list(Table.objects.filter(status=Status.WAITING).order_by("pk"))
        others = list(Table.objects.exclude(status=Status.CLOSED).order_by("pk"))
        if others and rng.random() < 0.05:
            rng.choice([lobby.join, seating.wait_for_seat])(rng.choice(others).pk, member)
        elif tables and rng.random() < 0.7:
            lobby.join(rng.choice(tables).pk, member, rng.choice([None, 0, 1, 2, 3]))
        elif rng.random() < 0.1:
            lobby.quick_play(member, rng.choice(list(MODES)), rng.choice([0, 100]))
        elif rng.random() < 0.3:
            game = rng.choice(rng.choice(GAMES_BY_MODE))
            settings = {
                "mode": game.mode,
                "kind": rng.choice(list(Kind)),
                "speed": rng.choice(["", *game.speeds[1:]]),
                "options": game.house_rules,
            }
            if settings["kind"] != Kind.PRACTICE:
                settings["stake"] = rng.choice([0, 100, 250, 250, 1000])
            lobby.open_table(member, Table(length=3, **settings))

    def wait(self, member, table):
        position = self.rng.randrange(4)
        options = [
            lambda: seating.start(table.pk, member, table.version),
            lambda: seating.add_bot(table.pk, member, position),
            lambda: seating.clear_seat(table.pk, member, position, table.version),
            lambda: lobby.join(table.pk, member, position),
            lambda: seating.stand_up(table.pk, member),
            lambda: seating.shuffle_seats(table.pk, member),
            lambda: lobby.go_solo(table, member),
            lambda: seating.wait_longer(table.pk, member),
            lambda: [offers.take(each.table.pk, member) for each in offers_at(table, member)[:1]],
            lambda: None,
        ]
        self.rng.choices(options, weights=[4, 2, 1, 2, 1, 1, 0.5, 0.5, 1, 13.5])[0]()

    def play(self, seat, stalling):
        match, position = seat.table.match, seat.position
        state, chance = match.state, self.rng.random()
        if not state.players[position].connected:
            presence.report_back(seat.pk, match.pk, position)
        if stalling:
            return
        if state.salts[position] is None:
            play.submit(match.pk, AddSalt(position, self.rng.randbytes(16).hex()))
        elif chance < 0.01:
            move = Leave() if chance < 0.002 else Surrender()
            play.submit(match.pk, MemberMove(position, state.step, move))
        elif state.players[position].away:
            play.submit(match.pk, ComeBack(position))
        elif chance < 0.02:
            play.steer_solo(match.pk, SetPaused(not state.paused_until))
        elif chance < 0.1 and state.can_take_back:
            play.submit(match.pk, TakeBack(position, state.step))
        elif position in state.to_choose:
            view = match_view(state, position, now=0).deal
            if view.can_claim:
                play.submit(match.pk, ClaimRest(position, state.step))
                return
            move = parse_move(self.rng.choice(view.legal))
            for _ in range(2 if chance > 0.95 else 1):  # a double tap
                play.submit(match.pk, MemberMove(position, state.step, move))
