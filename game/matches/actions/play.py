"""The one action through which members, bots, alarms and the sweep change a match."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime

from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from game.engine.live.commands import (
    AddSalt,
    ClaimRest,
    Command,
    MemberMove,
    SoloCommand,
    TakeBack,
)
from game.engine.live.events import events
from game.engine.live.players import Control
from game.engine.live.practice import moves_in
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Outcome, apply
from game.engine.refusals import IllegalMoveError
from game.engine.seats import Seat
from game.matches.actions import settle
from game.matches.clocks import schedule
from game.matches.models import Match
from game.matches.sql import AsRead, Change, read_match, write_matches
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import lifecycle
from game.tables.models import Kind, Status
from game.times import to_millis


@dataclass(frozen=True, eq=False)  # The same move from two tabs is two orders, of which one fails.
class Order:
    match: Match  # as it was last seen, which may be stale
    command: Command


def submit(match_id: int, command: Command) -> Match:
    return submit_to(read_match(match_id), command)


def submit_to(match: Match, command: Command) -> Match:
    """Takes the match as it was just read, which it may change, and gives it as it then stands.

    Nothing is locked while the engine runs. If another writer got in first, it runs again.
    """
    while not _attempt(match, command):
        match = read_match(match.pk)
    return match


def submit_together(orders: Iterable[Order]) -> set[Order]:
    """In one commit, the orders that go through and change nothing beyond their match.

    Gives those. Every other is for `submit`, which finds out what stood in its way.
    """
    now = timezone.now()
    outcomes: dict[int, Outcome] = {}
    by_match = defaultdict[int, list[Order]](list)
    for order in orders:
        if outcome := _plain_outcome(order, outcomes.get(order.match.pk), now):
            outcomes[order.match.pk] = outcome
            by_match[order.match.pk].append(order)
    changes = [_change(by_match[key][0].match, outcome, now) for key, outcome in outcomes.items()]
    try:
        saved = _store(changes, now, wait=False) if changes else []
    except (DataError, IntegrityError):
        return set()  # One table's fault must not be the others'.
    return {order for match_id in saved for order in by_match[match_id]}


def add_salt(match_id: int, seat: Seat, salt: str) -> None:
    """A browser is told if its salt was not used, or it would take that for cheating."""
    if submit(match_id, AddSalt(seat, salt)).state.salts[seat] != salt:
        raise RefusedError(TableReason.SALT_LATE)


def steer_solo(match_id: int, command: SoloCommand) -> None:
    """Where nobody else is kept waiting, the member may pause the match or hurry it on."""
    if not Match.objects.filter(pk=match_id, table__kind=Kind.PRACTICE).exists():
        raise RefusedError(TableReason.SOLO_ONLY)
    submit(match_id, command)


def _attempt(match: Match, command: Command) -> bool:
    if match.cancelled_at:
        if isinstance(command, MemberMove | ClaimRest | TakeBack):
            raise RefusedError(TableReason.MATCH_OVER)
        return True
    now = timezone.now()
    try:
        outcome = apply(match.state, command, to_millis(now))
    except IllegalMoveError as error:
        raise RefusedError(error.reason) from None
    return outcome.state == match.state or commit(match, outcome, now)


def _plain_outcome(order: Order, earlier: Outcome | None, now: datetime) -> Outcome | None:
    """On top of earlier orders for the match: a table's salts come at once, as may sealed bids."""
    try:
        before = earlier or Outcome(order.match.state)
        after = apply(before.state, order.command, to_millis(now))
    except Exception:
        return None  # A refusal or a fault, which `submit` will meet again and report.
    is_plain = not (order.match.cancelled_at or _changes_table(before.state, after.state))
    is_news = after.state != before.state
    return Outcome(after.state, before.moves + after.moves) if is_plain and is_news else None


def commit(match: Match, outcome: Outcome, now: datetime) -> bool:
    """False, with nothing written, if the row is no longer as it was read."""
    changes_table = _changes_table(match.state, outcome.state)
    is_takeback = outcome.state.takebacks != match.state.takebacks
    # Most moves write nothing else, and `write_matches` is atomic by itself.
    with transaction.atomic() if changes_table else nullcontext():
        saved = _store([_change(match, outcome, now)], now, wait=True)
        if saved and changes_table:
            _update_table(match, now, is_takeback=is_takeback)
    return bool(saved)


def _changes_table(before: LiveMatch, after: LiveMatch) -> bool:
    one_left = after.seats_with(Control.LEFT) != before.seats_with(Control.LEFT)
    return after.finished or one_left or after.takebacks != before.takebacks


def _change(match: Match, outcome: Outcome, now: datetime) -> Change:
    as_read, happened = AsRead.of(match), list(events(match.state, outcome.state))
    match.set_state(outcome.state)
    match.version += 1
    match.finished_at = now if outcome.state.finished else None
    if schedule.needs_alarm(match, now):
        match.alarm_at = match.due_at
    return Change(match, as_read, outcome.moves, happened)


def _store(changes: list[Change], now: datetime, *, wait: bool) -> list[int]:
    """Gives the matches that were saved."""
    line_ids = write_matches(changes, now, wait=wait)
    saved = [change for change in changes if change.match.pk in line_ids]
    announce.matches_changed(saved, line_ids)
    for change in saved:
        if change.match.alarm_at != change.as_read.alarm_at:
            schedule.set_alarm(change.match)
        schedule.wake_bots(change.match)
    return list(line_ids)


def _update_table(match: Match, now: datetime, *, is_takeback: bool) -> None:
    left = match.state.seats_with(Control.LEFT)
    with lifecycle.changing(match.table_id) as table:
        table.seats.filter(position__in=left).delete()
        match.players.filter(seat__in=left, quit_at=None).update(quit_at=now)
        if is_takeback:
            _note_takeback(match)
        if match.finished_at:
            settle.settle(match, table)
            table.status = Status.FINISHED


def _note_takeback(match: Match) -> None:
    """The log keeps only the moves that stand, since the record is made from it."""
    played = match.state.match
    assert played is not None
    log = match.moves.filter(deal_index=played.deal_index)
    standing = log.order_by("pk")[: len(moves_in(played.deal))]
    log.exclude(pk__in=standing).delete()
    match.players.update(took_back=True)
