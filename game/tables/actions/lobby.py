"""The ways to a table: open one, join one, be put at the best, or take a solo match up again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game.engine.live.commands import PutDown
from game.engine.match import PRACTICE_LENGTH
from game.matches.actions import play, settle
from game.matches.actions.start import start_match
from game.matches.models import Match, Player
from game.refusals import RefusedError, TableReason
from game.tables.actions import entry, lifecycle, pause, seating
from game.tables.models import MOST_UNFINISHED, BotLevel, Kind, Queue, Seat, Status, Table

# Each candidate after the first is for a race that was lost.
QUICK_PLAY_CANDIDATES = 5
DOUBLE_TAP = timedelta(seconds=3)


def open_table(host: Member, draft: Table) -> Table:
    """Saves a table with `draft`'s settings and seats its host. A practice table starts at once."""
    pause.require_off()  # Before the seat that they have is given up.
    table = changing_seats(host, lambda: _just_opened(host, draft) or _open(host, draft))
    if table.kind == Kind.PRACTICE:
        drop_surplus(host, table)
    return table


def practise(
    member: Member,
    mode: str,
    bot_level: BotLevel = BotLevel.MEDIUM,
    length: int = PRACTICE_LENGTH,
) -> Table:
    draft = Table(mode=mode, kind=Kind.PRACTICE, length=length, bot_level=bot_level)
    return open_table(member, draft)


def go_solo(table: Table, member: Member) -> Table:
    """Plays `table`'s game against bots. One who waited for gold there will be called back."""
    draft = Table(kind=Kind.PRACTICE, **table.settings)
    if table.calls_back:
        draft.awaited_stake = table.stake
    with transaction.atomic():
        entry.lock_member(member)
        seating.stand_up(table.pk, member)
        opened = _open(member, draft)
    drop_surplus(member, opened)
    return opened


def join(table_id: int, member: Member, position: int | None = None) -> Table:
    def attempt() -> Table:
        with _changing_with_its_match(table_id) as table:
            if not (table.kind == Kind.PRACTICE and sit_again(table, member)):
                seating.take_seat(table, member, position)
        return table

    return changing_seats(member, attempt)


def quick_play(member: Member, mode: str, stake: int = 0) -> Table:
    """A table that waits, or else a bot's seat in a match, or else a new table."""
    pause.require_off()

    def attempt() -> Table:
        seated = _seat_of(member)
        if seated and (own := _waiting_at(member, mode, stake)):
            return own[0]
        draft = Table(mode=mode, stake=stake, quick=True)
        entry.require_eligible(member, draft)
        if seated:
            raise RefusedError(TableReason.ALREADY_SEATED)
        remember_game(member, mode, stake)
        # One at a time, or two who press together would each find no table, and open one.
        if not _lock_queue(mode, stake):
            Queue.objects.select_for_update().get_or_create(mode=mode, stake=stake)
        for table_id in _candidates(member, draft):
            try:
                with _changing_with_its_match(table_id) as table:
                    if not _still_suits(table_id, member, mode, stake):
                        raise RefusedError(TableReason.TABLE_CHANGED)  # Someone has just sat down.
                    seating.take_seat(table, member)
                    if table.status == Status.WAITING and table.bots_allowed and not table.quick:
                        raise RefusedError(TableReason.TABLE_CHANGED)  # It would wait for its host.
            except RefusedError as refusal:
                if refusal.reason is TableReason.ALREADY_SEATED:
                    raise
            else:
                return table
        return _open(member, draft)

    return changing_seats(member, attempt)


def remember_game(member: Member, mode: str, stake: int) -> None:
    if (member.usual_mode, member.usual_stake) != (mode, stake):
        Member.objects.filter(pk=member.pk).update(usual_mode=mode, usual_stake=stake)


def _candidates(member: Member, draft: Table) -> Iterator[int]:
    yield from (key for (key,) in _best(member, draft.mode, draft.stake, draft.game.seats))
    if not draft.stake:
        running = _with_a_bots_seat(member, draft.mode)
        early = (match.table_id for match in running if not _is_in_last_deal(match))
        yield from islice(early, QUICK_PLAY_CANDIDATES)


@compiled.objects
def _seat_of(member: Member) -> QuerySet[Seat]:
    return Seat.objects.filter(member=member)


@compiled.objects
def _waiting_at(member: Member, mode: str, stake: int) -> QuerySet[Table]:
    tables = Table.objects.for_quick_play(mode, stake)
    return tables.filter(status=Status.WAITING, seats__member=member)


@compiled.rows
def _lock_queue(mode: str, stake: int) -> QuerySet[Queue, Any]:
    return Queue.objects.select_for_update().filter(mode=mode, stake=stake).values_list("pk")


@compiled.rows
def _best(member: Member, mode: str, stake: int, seats: int) -> QuerySet[Table, Any]:
    best = Table.objects.best_for(member, mode, stake, seats)
    return best.values_list("pk")[:QUICK_PLAY_CANDIDATES]


@compiled.objects
def _with_a_bots_seat(member: Member, mode: str) -> QuerySet[Match]:
    """The newest first."""
    tables = Table.objects.with_a_bots_seat_for(member, mode)
    return Match.objects.filter(pk__in=tables.values("match")).order_by("-pk")


@compiled.rows
def _still_suits(table_id: int, member: Member, mode: str, stake: int) -> QuerySet[Table, Any]:
    suiting = Table.objects.for_quick_play(mode, stake).welcoming(member)
    return suiting.filter(pk=table_id).values_list("pk")


def _is_in_last_deal(match: Match) -> bool:
    played = match.state.match
    return (played.deal_index if played else 0) == match.state.terms.length - 1


def _open(host: Member, draft: Table) -> Table:
    draft.pk = None  # A first attempt that was undone leaves its key behind.
    draft.save()
    with lifecycle.changing(draft.pk) as table:
        seating.take_seat(table, host)
        if table.kind == Kind.PRACTICE:
            table.spectators = False
            start_match(table)
    return table


def _just_opened(member: Member, draft: Table) -> Table | None:
    """The solo table of a double tap's first half: no page has come to it with a salt yet."""
    if draft.kind != Kind.PRACTICE:
        return None
    table = Table.objects.filter(
        seats__member=member,
        kind=Kind.PRACTICE,
        competition="",
        status=Status.PLAYING,
        waiting_since__gt=timezone.now() - DOUBLE_TAP,
        **draft.settings,
    ).first()
    return table if table and table.match and not any(table.match.state.salts) else None


@contextmanager
def _changing_with_its_match(table_id: int) -> Iterator[Table]:
    """Taking a bot's seat changes the match too, whose lock comes before its table's."""
    with transaction.atomic():
        locked = _lock_running_match(table_id)
        with lifecycle.changing(table_id) as table:
            if table.status == Status.PLAYING and (table.match_id,) not in locked:
                raise RefusedError(TableReason.ALREADY_STARTED)
            yield table


@compiled.rows
def _lock_running_match(table_id: int) -> QuerySet[Match, Any]:
    running = Table.objects.filter(pk=table_id, status=Status.PLAYING).values("match")
    return Match.objects.select_for_update(no_key=True).filter(pk__in=running).values_list("pk")


def changing_seats(member: Member, sit: Callable[[], Table]) -> Table:
    """A seat where nobody counts on the member gives way to a new one: solo, or a match over.

    It is given up only once nothing else stands in the way, and not in the same transaction, so
    that no two tables are ever locked together.
    """

    @transaction.atomic
    def attempt() -> Table:
        entry.lock_member(member)
        return sit()

    # Read first, since a seat that another request takes meanwhile is no idle one.
    seats = _seat_of(member)
    try:
        return attempt()
    except RefusedError as refusal:
        if not seats or refusal.reason is not TableReason.ALREADY_SEATED:
            raise
    seats[0].member = member
    give_up_if_idle(seats[0])
    return attempt()


def give_up_if_idle(seat: Seat) -> None:
    table = seat.table
    assert seat.member is not None
    with suppress(RefusedError):  # It has just changed; the attempt to sit will tell.
        if table.status == Status.FINISHED:
            seating.stand_up(table.pk, seat.member)
        elif table.kind == Kind.PRACTICE and table.match_id:
            put_down(table, seat.member)


# Solo matches, which are put down when their member sits elsewhere, and taken up again.


def put_down(table: Table, member: Member) -> None:
    assert table.match_id is not None
    seating.stand_up(table.pk, member)  # First, or a tab that is still open would wake the match.
    play.submit(table.match_id, PutDown())


def sit_again(table: Table, member: Member) -> bool:
    """For a table that is being changed. False unless it has the member's own unfinished match."""
    if not Table.objects.unfinished_alone_by(member).contains(table):
        return False
    if not table.seats.filter(member=member).exists():
        position = Player.objects.get(match=table.match_id, member=member).seat
        seating.occupy([Seat(table=table, position=position, member=member)])
        table.awaited_stake = table.called_until = None  # They stopped waiting when they went.
    return True


def drop_surplus(member: Member, newest: Table) -> None:
    """To make room for a new one, those of which the least has been played are dropped."""
    others = Table.objects.unfinished_alone_by(member).filter(competition="").exclude(pk=newest.pk)
    by_worth = others.annotate(moves=Count("match__moves")).order_by("-moves", "-pk")
    for match_id in by_worth.values_list("match", flat=True)[MOST_UNFINISHED - 1 :]:
        with suppress(RefusedError):  # It has just ended.
            settle.cancel(match_id)
