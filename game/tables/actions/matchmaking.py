"""What the sweep does between matches: it merges, starts and tidies tables, and calls players."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import compiled
from game.matches.actions.start import start_match
from game.outages import contained
from game.tables.actions import countdown, lifecycle, pause, rematch
from game.tables.models import (
    Kind,
    Seat,
    Status,
    Table,
    kept_apart_from,
    seats_at_all,
    silence_limit,
)

TIME_TO_ANSWER = timedelta(seconds=30)

# Strangers should not wait for someone who has gone. Friends do, while the link is sent around.
PUBLIC_SEAT_KEPT = timedelta(seconds=60)
PRIVATE_SEAT_KEPT = timedelta(minutes=15)
HOST_KEPT = timedelta(minutes=7)  # A phone's page sleeps while its owner sends the link.


def bring_together() -> None:
    """It decides from one unlocked reading of the tables, and looks again under each lock."""
    waiting, practising = _waiting(), _practising()
    if not (waiting or practising) or pause.is_on():
        return
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in seats_at_all(waiting):
        seats[seat.table_id].append(seat)
    for source, target in _pairs_to_merge(waiting, seats):
        with contained(source.pk):
            merge(source.pk, target.pk)
    for table in waiting:
        if table.starts_by_itself(seats[table.pk]):
            with contained(table.pk):
                start_if_due(table.pk)
    if practising:
        _call_those_who_practise(practising)


@compiled.objects
def _waiting() -> QuerySet[Table]:
    return Table.objects.public(Status.WAITING).order_by("pk")


@compiled.rows
def _practising() -> QuerySet[Seat, Any]:
    solo = Q(table__kind=Kind.PRACTICE, table__awaited_stake__isnull=False)
    return Seat.objects.of_members().filter(solo).values_list("pk")


def start_if_due(table_id: int) -> None:
    with lifecycle.changing(table_id) as table:
        _start_if_due(table)


def _start_if_due(table: Table) -> None:
    if not table.starts_by_itself(seats := lifecycle.seats_at(table)):
        return
    if table.would_stake_the_absent(seats):
        if not table.seats.present().exists():
            return  # Tidying will stop the countdown.
        table.seats.silent_for(silence_limit()).delete()  # The others were promised cards.
    start_match(table)


@transaction.atomic
def merge(source_id: int, target_id: int) -> bool:
    """Moves everyone to a table with the same settings, to which their link leads from then on."""
    # A busy table is left for the next sweep.
    both = Table.objects.filter(pk__in=(source_id, target_id), status=Status.WAITING)
    locked = both.select_for_update(skip_locked=True, no_key=True)
    if len(locked) < 2 or _kind_of(locked[0]) != _kind_of(locked[1]):
        return False
    with lifecycle.changing(source_id) as source, lifecycle.changing(target_id) as target:
        if not (places := _places_at(target, source)):
            return False
        for old, new in places.items():
            source.seats.filter(position=old).update(table=target, position=new)
        source.moved_to = target
        target.barred.add(*source.barred.all())
        countdown.keep(target, list(target.seats.of_people()))
        _start_if_due(target)
    return True


def _kind_of(table: Table) -> object:
    return table.terms, table.speed, table.bot_level, table.spectators


def _pairs_to_merge(
    waiting: Sequence[Table], seats: Mapping[int, list[Seat]]
) -> list[tuple[Table, Table]]:
    """Of quick play's tables, the emptier or newer first. No table is in two pairs."""
    kinds: dict[object, list[Table]] = defaultdict(list)
    for table in waiting:
        if table.quick and all(seat.is_present for seat in seats[table.pk] if seat.member_id):
            kinds[_kind_of(table)].append(table)
    taken = {table: len(seats[table.pk]) for table in waiting}
    pairs, paired = [], set[Table]()
    for tables in kinds.values():
        room = tables[0].game.seats
        for target, source in combinations(sorted(tables, key=lambda table: -taken[table]), 2):
            fits = taken[source] + taken[target] <= room and paired.isdisjoint((source, target))
            if fits and _places_at(target, source):
                pairs.append((source, target))
                paired |= {source, target}
    return pairs


def _places_at(target: Table, source: Table) -> dict[int, int] | None:
    """Where each of `source`'s members would sit, if all can. Partners stay partners."""
    game, movers, sitters = target.game, source.seats.all(), target.seats.all()
    if not all(seat.is_present for seat in movers):  # Nor is a bot, which its host wanted there.
        return None
    if any(seat.member and seat.member.is_bot_account for seat in (*movers, *sitters)):
        return None  # It plays where it was invited, with those who chose to sit there.
    old = [seat.position for seat in movers]
    free = sorted(set(game.every_seat) - {seat.position for seat in sitters})
    seatings = [[game.after(position, steps) for position in old] for steps in game.every_seat]
    if not game.partners and len(old) <= len(free):
        seatings.append(free[: len(old)])
    new = next((each for each in seatings if set(each) <= set(free)), None)
    if new is None or not (_may_join(target, movers) and _may_join(source, sitters)):
        return None
    return dict(zip(old, new, strict=True))


def _may_join(table: Table, seats: QuerySet[Seat]) -> bool:
    this = Table.objects.filter(pk=table.pk)
    return all(this.welcoming(seat.member).exists() for seat in seats if seat.member)


def _call_those_who_practise(seat_ids: list[tuple[int]]) -> None:
    """A call holds no seat and stakes nothing. Answering it is quick play."""
    now = timezone.now()
    groups: dict[tuple[str, int], list[Seat]] = defaultdict(list)
    seats = Seat.objects.filter(pk__among=[key for (key,) in seat_ids])
    for seat in seats.select_related("table", "member").order_by("pk"):
        solo = seat.table
        if solo.called_until and solo.called_until <= now:
            with contained(solo.pk), lifecycle.changing(solo.pk) as table:
                table.awaited_stake = table.called_until = None  # Nobody should count on them.
        elif solo.awaited_stake and seat.is_present:
            groups[solo.mode, solo.awaited_stake].append(seat)
    for (mode, stake), practising in groups.items():
        for seat in _who_would_fill_a_table(practising, mode, stake):
            if not seat.table.called_until:
                with contained(seat.table_id), lifecycle.changing(seat.table_id) as table:
                    table.called_until = now + TIME_TO_ANSWER


def _who_would_fill_a_table(practising: list[Seat], mode: str, stake: int) -> list[Seat]:
    """Those who have waited longest, or nobody if they are too few."""
    first = practising[0]
    assert first.member is not None
    best = Table.objects.best_for(first.member, mode, stake, first.table.game.seats).first()
    sitters = list(best.seats.all()) if best else []
    member_ids = [seat.member_id for seat in sitters if seat.member_id]
    needed = first.table.game.seats - sum(not s.member_id or s.is_present for s in sitters)
    chosen: list[Seat] = []
    for seat in practising:
        assert seat.member is not None
        if not kept_apart_from(seat.member).filter(pk__in=member_ids).exists():
            member_ids.append(seat.member.pk)
            chosen.append(seat)
    return chosen[:needed] if len(chosen) >= needed else []


# Between matches, marks who has gone quiet, and in time frees their seat or passes their role on.
# A table closes when its last member goes, and never while one is there.


def tables_to_tidy() -> QuerySet[Table]:
    here = Seat.objects.filter(table=OuterRef("pk"))
    silent_host = here.silent_for(HOST_KEPT).filter(member=OuterRef("host"))
    back, gone = here.present().filter(absent=True), here.silent_for(silence_limit())
    between_matches = Table.objects.between_matches().filter(
        Q(rematch_until__lte=compiled.now())
        | Exists(_given_up().filter(table=OuterRef("pk")))
        | Q(Exists(back) | Exists(gone.filter(absent=False)), status=Status.WAITING)
        | Exists(silent_host) & Exists(here.present().of_people())
    )
    # Found by their seats, since solo matches that nobody comes back to pile up.
    put_down = Table.objects.filter(
        pk__in=_given_up().values("table"), status=Status.PLAYING, kind=Kind.PRACTICE
    )
    return between_matches.union(put_down, all=True)


def tidy(table_id: int) -> None:
    with lifecycle.changing(table_id) as table:
        if table.holds_its_players:
            return  # It started while we waited for the lock.
        _given_up().filter(table=table).delete()
        heir = table.seats.present().of_people().order_by("pk").first()
        if heir and table.seats.silent_for(HOST_KEPT).filter(member=table.host_id).exists():
            table.host_id = heir.member_id
        rematch.resolve(table)
        if table.status == Status.WAITING:
            table.seats.present().update(absent=False)
            table.seats.silent_for(silence_limit()).update(absent=True)


def _given_up() -> QuerySet[Seat]:
    # Whom quick play made host is waited for only while that holds nobody up.
    others = Seat.objects.of_members().filter(table=OuterRef("table")).exclude(pk=OuterRef("pk"))
    inviting = Q(
        Q(table__quick=False) | ~Exists(others),
        member=F("table__host"),
        table__status=Status.WAITING,
        seen_at__gte=compiled.now() - HOST_KEPT,
    )
    long_gone = Q(seen_at__lt=compiled.now() - PRIVATE_SEAT_KEPT)
    among_strangers = Q(table__kind=Kind.PUBLIC) & ~inviting
    return Seat.objects.silent_for(PUBLIC_SEAT_KEPT).not_kept().filter(long_gone | among_strangers)
