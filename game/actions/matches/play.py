"""The one action through which members, bots, alarms and the sweep change a match."""

from contextlib import nullcontext, suppress
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from game.actions import announce
from game.actions.clocks import schedule
from game.actions.matches import settle
from game.actions.tables import lifecycle
from game.engine.live.commands import AddSalt, ClaimRest, Command, MemberMove, SoloCommand
from game.engine.live.events import Event, events
from game.engine.live.players import Control
from game.engine.live.transitions import Outcome, apply
from game.engine.refusals import IllegalMoveError
from game.engine.seats import Seat
from game.models import ChatLine, Kind, Match, Status
from game.models.match_sql import AsRead, MatchRow, read_match, write_match
from game.models.times import to_millis
from game.wording.refusals import RefusedError, TableReason


def submit(match_id: int, command: Command, last_seen: MatchRow | None = None) -> Match:
    """Gives the match as it then stands.

    Nothing is locked while the engine runs. If another writer got in first, it runs again.
    """
    if last_seen:  # It saves the read, but may be stale, so only a commit counts.
        match = last_seen.as_match()
        with suppress(RefusedError):
            if _attempt(match, command) and match.version > last_seen.version:
                return match
    while not _attempt(match := read_match(match_id), command):
        pass
    return match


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
        if isinstance(command, MemberMove | ClaimRest):
            raise RefusedError(TableReason.MATCH_OVER)
        return True
    now = timezone.now()
    try:
        outcome = apply(match.state, command, to_millis(now))
    except IllegalMoveError as error:
        raise RefusedError(error.reason) from None
    return outcome.state == match.state or commit(match, outcome, now)


def commit(match: Match, outcome: Outcome, now: datetime) -> bool:
    """False, with nothing written, if the row is no longer as it was read."""
    as_read, before, after = AsRead.of(match), match.state, outcome.state
    happened = list(events(before, after))
    changes_table = after.finished or after.seats_with(Control.LEFT) != before.seats_with(
        Control.LEFT
    )

    match.set_state(after)
    match.version += 1
    match.finished_at = now if after.finished else None
    if new_alarm := schedule.needs_alarm(match, now):
        match.alarm_at = match.due_at

    # Most moves write nothing else, and `write_match` is atomic by itself.
    with transaction.atomic() if happened or changes_table else nullcontext():
        if not write_match(match, as_read, outcome.moves, now):
            return False
        announce.match_changed(match, _write_lines(match, happened))
        if new_alarm:
            schedule.set_alarm(match)
        schedule.wake_bots(match)
        if changes_table:
            _update_table(match, now)
    return True


def _write_lines(match: Match, happened: list[Event]) -> list[ChatLine]:
    if not happened:
        return []  # Even with nothing to insert, the ORM would cost every move something.
    said_here = {"table_id": match.table_id, "match": match, "kind": ChatLine.Kind.EVENT}
    return ChatLine.objects.bulk_create(
        ChatLine(text=happening, seat=seat, detail=detail, **said_here)
        for happening, seat, detail in happened
    )


def _update_table(match: Match, now: datetime) -> None:
    left = match.state.seats_with(Control.LEFT)
    with lifecycle.changing(match.table_id) as table:
        table.seats.filter(position__in=left).delete()
        match.players.filter(seat__in=left, quit_at=None).update(quit_at=now)
        if match.finished_at:
            settle.settle(match, table)
            table.status = Status.FINISHED
