"""One evening. The clock jumps from each thing that somebody does to the next."""

import heapq
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from importlib.util import find_spec
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace
from time_machine import Traveller

from accounts.models import Member
from game.engine.live.commands import Tick
from game.engine.live.transitions import apply
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS
from game.matches.models import Match
from game.refusals import RefusedError
from game.tables.actions import lobby, matchmaking, rematch, seating
from game.tables.models import Seat, Status, Table
from game.times import to_millis
from ledger.actions import escrow
from tests.bench.company import people
from tests.bench.company.people import Person

if HAS_OFFERS := find_spec("game.tables.actions.offers") is not None:
    from game.tables.actions import offers
    from game.tables.company import offers_at

SWEEP_EVERY = 2


@dataclass
class Tally:
    matches: list[bool] = field(default_factory=list)  # whether each held two people or more
    deals: list[bool] = field(default_factory=list)  # likewise
    waits: list[float] = field(default_factory=list)
    chosen_waits: int = 0


class Evening:
    def __init__(
        self, clock: Traveller, tally: Tally, seed: int, willingness: float, looking: float
    ) -> None:
        self.clock, self.tally, self.seed = clock, tally, seed
        self.willingness, self.looking = willingness, looking
        self.now = 0.0
        self.agenda: list[tuple[float, int, Callable[[], object]]] = []
        self.order = count()
        self.people: dict[int | None, Person] = {}  # by member
        self.begun: set[int] = set()  # matches
        self.is_sweep_due = False

    def play(self, size: int) -> None:
        for number in range(size):
            member = Member.objects.create(username=f"Oyuncu{number}")
            person = Person(member, f"{self.seed}.{number}", self.willingness)
            self.people[member.pk] = person
            self.after(person.arrives, partial(self.visit_lobby, person))
        while self.agenda:
            at, _, deed = heapq.heappop(self.agenda)
            self.clock.shift(timedelta(seconds=at - self.now))
            self.now = at
            Seat.objects.update(seen_at=timezone.now())  # Everybody's page is open.
            deed()
            if any(each.waiting_since is not None for each in self.people.values()):
                self.see_to_those_who_wait()

    def after(self, seconds: float, deed: Callable[[], object]) -> None:
        heapq.heappush(self.agenda, (self.now + seconds, next(self.order), deed))

    def sweep(self) -> None:
        self.is_sweep_due = False
        starts = list(Table.objects.public(Status.WAITING).values_list("starts_at", flat=True))
        if len(starts) > 1 or any(at and at <= timezone.now() for at in starts):
            matchmaking.bring_together()  # Otherwise it would find nothing to do.

    # Finding a table

    def visit_lobby(self, person: Person) -> None:
        person.waiting_since = self.now
        if person.rng.random() < self.looking:
            for table in _liked_by(person).prefetch_related("seats").order_by("-pk"):
                if table.bots_allowed and table.seats_on_offer(table.seats.all()):
                    return self.sit_down(person, lobby.join(table.pk, person.member))
        return self.press_play(person, person.stake)

    def press_play(self, person: Person, stake: int) -> None:
        self.sit_down(person, lobby.quick_play(person.member, person.mode, stake))

    def sit_down(self, person: Person, table: Table) -> None:
        if not table.bots_allowed:
            person.chose_to_wait = True
            patience = people.WAITING_FOR_A_HIGH_STAKE
        elif table.stake:
            patience = people.FINDING_THE_BOTS_BUTTON
        else:
            return
        self.after(person.rng.uniform(*patience), partial(self.tire, person, person.matches_left))

    def tire(self, person: Person, matches_left: int) -> None:
        if person.waiting_since is None or person.matches_left != matches_left:
            return
        table = Table.objects.get(seats__member=person.member)
        if table.status == Status.WAITING and not table.bots_allowed:
            seating.stand_up(table.pk, person.member)
            self.press_play(person, HIGHEST_STAKE_WITH_BOTS)
        elif table.status == Status.WAITING and table.host_id == person.member.pk:
            seating.start(table.pk, person.member, table.version)
        else:
            self.sit_down(person, table)

    def see_to_those_who_wait(self) -> None:
        waiting = [key for key, each in self.people.items() if each.waiting_since is not None]
        seats = Seat.objects.filter(member__in=waiting).select_related("table", "member")
        for seat in seats.order_by("pk"):
            person, table = self.people[seat.member_id], seat.table
            if table.status == Status.FINISHED:
                person.waiting_since = self.now  # They have asked the others, who must answer.
            elif table.status == Status.WAITING:
                self.look_at_offers(person, seat)
                if not self.is_sweep_due:
                    self.is_sweep_due = True
                    self.after(SWEEP_EVERY - self.now % SWEEP_EVERY, self.sweep)
            else:
                # One who is reading an offer has their cards, and may still go over.
                person.dealt_at = person.dealt_at or self.now
                if not person.is_reading_an_offer:
                    self.get_cards(person, table)

    def look_at_offers(self, person: Person, seat: Seat) -> None:
        assert seat.member is not None
        if not HAS_OFFERS or person.is_reading_an_offer:
            return
        versions = set(_liked_by(person).exclude(pk=seat.table_id).values_list("pk", "version"))
        if versions <= person.last_seen:
            return  # There is nothing new to be offered.
        person.last_seen = versions
        for offer in offers_at(seat.table, seat.member):
            if person.would_play(offer.table) and (offer.deals_soon or person.chose_to_wait):
                person.is_reading_an_offer = True
                reading = person.rng.uniform(*people.READING_AN_OFFER)
                self.after(reading, partial(self.take_offer, person, offer.table))
                return

    def take_offer(self, person: Person, table: Table) -> None:
        person.is_reading_an_offer = False
        with suppress(RefusedError):
            offers.take(table.pk, person.member)

    # Playing

    def get_cards(self, person: Person, table: Table) -> None:
        assert person.waiting_since is not None
        assert person.dealt_at is not None
        assert table.match_id is not None
        if person.chose_to_wait:
            self.tally.chosen_waits += 1
        else:
            self.tally.waits.append(person.dealt_at - person.waiting_since)
        person.waiting_since = person.dealt_at = None
        person.chose_to_wait, person.last_seen = False, set()
        if table.match_id not in self.begun:
            self.begun.add(table.match_id)
            self.deal(table, 0)

    def deal(self, table: Table, index: int) -> None:
        """It lasts as long as its calls, its cards and the site's pauses would."""
        game, timing = table.game, table.timing
        present = table.seats.of_members().count()
        turn = present * people.A_MOVE + (game.seats - present) * timing.bot_pause / 1000
        pauses = (game.hand_size * timing.trick_pause + timing.deal_pause) / 1000
        self.tally.deals.append(present > 1)
        if index == table.length - 1:
            _skip_to_last_deal(table)
            then = partial(self.finish, table)
        else:
            then = partial(self.deal, table, index + 1)
        self.after((game.hand_size + 1) * turn + pauses, then)

    def finish(self, table: Table) -> None:
        """No card was played, so everybody has their stake back."""
        Match.objects.filter(table=table, finished_at=None).update(finished_at=timezone.now())
        Table.objects.filter(pk=table.pk).update(status=Status.FINISHED)
        if table.stake and table.match:
            escrow.refund(table.match.code)
        players = [self.people[seat.member_id] for seat in table.seats.of_members().order_by("pk")]
        self.tally.matches.append(len(players) > 1)
        for person in players:
            reading = person.rng.uniform(*people.READING_A_RESULT)
            self.after(reading, partial(self.decide, person, table))

    def decide(self, person: Person, table: Table) -> None:
        person.matches_left -= 1
        if person.matches_left and person.rng.random() < people.STAYS_AT_THE_TABLE:
            rematch.accept(table.pk, person.member)
            person.waiting_since = self.now
            return self.sit_down(person, table)
        seating.stand_up(table.pk, person.member)
        return self.visit_lobby(person) if person.matches_left else None


def _liked_by(person: Person) -> QuerySet[Table]:
    in_use = Table.objects.filter(status__in=(Status.WAITING, Status.PLAYING))
    return in_use.filter(mode__in=person.modes, stake__in=person.stakes)


def _skip_to_last_deal(table: Table) -> None:
    """Quick play passes over a match that is in it."""
    match = Match.objects.get(pk=table.match_id or 0)
    dealt = apply(match.state, Tick(), to_millis(timezone.now())).state
    assert dealt.match is not None
    match.set_state(replace(dealt, match=replace(dealt.match, deal_index=table.length - 1)))
    match.save(update_fields=["state_json"])
