from collections.abc import Collection

from django.utils import timezone
from msgspec.structs import replace

from game.engine.live.clock import Millis
from game.engine.live.commands import PutDown
from game.engine.live.practice import Practice
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.matches.actions.shared_deals import new_secrets
from game.matches.clocks import schedule
from game.matches.models import Match, Player
from game.tables.actions import lifecycle, pause
from game.tables.models import Competition, Kind, Seat, Status, Table
from game.times import to_millis
from ledger.actions import escrow
from ledger.actions.transfers import NotEnoughGoldError


def start_match(table: Table) -> None:
    """For a table that is being changed. Bots take the seats that are still free.

    During the operator's pause, a table that people can come to waits, and a solo one is refused.
    """
    if table.kind == Kind.PRACTICE:
        pause.require_off()
    elif pause.is_on():
        lifecycle.wait_for_players(table)
        return
    seats = lifecycle.seats_at(table)
    member_ids = [seat.member_id for seat in seats if seat.member_id]
    if bots := table.game.seats - len(member_ids):
        lifecycle.require_bots_allowed(table)
    if table.would_stake_the_absent(seats):
        lifecycle.wait_for_players(table)
        return
    match = Match(table=table)
    try:
        if table.stake:
            escrow.collect(match.code, table.stake, member_ids, bots)
    except NotEnoughGoldError as error:  # Staff have taken gold from them since they sat down.
        table.seats.filter(member__in=error.member_ids).delete()
        lifecycle.wait_for_players(table)
    else:
        _begin(match, table, seats)


def _begin(match: Match, table: Table, seats: list[Seat]) -> None:
    free = set(table.game.every_seat) - {seat.position for seat in seats}
    bots = Seat.objects.bulk_create(Seat(table=table, position=each) for each in sorted(free))
    # Whatever silence went before, a member has the full time until a takeover.
    table.seats.update(seen_at=timezone.now(), wants_rematch=False, absent=False, waits_until=None)
    begin_together([match], seats + bots)
    schedule.keep_alarm_set(match)


def begin_together(matches: Collection[Match], seats: Collection[Seat]) -> None:
    """Stores new matches at tables whose seats are all taken. The tables are yet to be saved."""
    now = timezone.now()
    players = []
    for match in matches:
        table = match.table
        here = [seat for seat in seats if seat.table_id == table.pk]
        bots = [seat.position for seat in here if seat.member_id is None]
        state = _first_state(table, bots, to_millis(now))
        if table.kind == Kind.PRACTICE and not table.deals_id:
            state = apply(state, PutDown(), to_millis(now)).state  # until its member connects
        match.set_state(state)
        if table.kind == Kind.PUBLIC and table.status == Status.WAITING:
            match.waited = max(0, round((now - table.waiting_since).total_seconds()))
        players += [_player(match, seat) for seat in here if seat.member_id is not None]
    Match.objects.bulk_create(matches)
    Player.objects.bulk_create(players)
    for match in matches:
        table = match.table
        table.match, table.status = match, Status.PLAYING
        table.rematch_until = table.starts_at = None


def _player(match: Match, seat: Seat) -> Player:
    kind, member_id = match.table.kind, seat.member_id
    return Player(match=match, seat=seat.position, member_id=member_id, kind=kind, took_hints=False)


def _first_state(table: Table, bots: list[int], now: Millis) -> LiveMatch:
    if (deals := table.deals) is None:
        state = LiveMatch.begin(table.terms, table.timing, new_secrets(table.length), bots, now)
        if table.is_practice:
            state = replace(state, practice=Practice(), clockless=not _wants_clock(table))
        return replace(state, pace=table.match.state.pace) if table.match else state
    offered = deals.copied_from if table.competition == Competition.CHALLENGE else None
    return replace(
        LiveMatch.begin(table.terms, table.timing, deals.secrets, bots, now),
        salts=tuple(deals.salts),
        secrets_withheld=deals.is_hidden,
        untimed=table.is_daily,
        clockless=offered is not None and offered.state.clockless,
    )


def _wants_clock(table: Table) -> bool:
    """A solo player asks for one by picking a speed, or at the table, for its next matches too."""
    if table.match and table.match.state.practice:
        return table.match.state.has_clock
    return bool(table.speed and table.chosen_by_id)
