"""Tekrar Oyna: the same table again, for those who accept."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import combinations

from django.db.models import Q
from django.utils import timezone

from accounts.models import Block, Member
from game.matches.actions.start import start_match
from game.refusals import RefusedError, TableReason
from game.tables.actions import entry, lifecycle, pause
from game.tables.company import company_for
from game.tables.models import Kind, Seat, Status, Table

TIME_TO_ACCEPT = timedelta(seconds=30)
PLACE_IN_QUEUE_KEPT = timedelta(minutes=15)  # for one whose phone sleeps


def accept(table_id: int, member: Member, new_partners: bool = False) -> None:
    """The first to accept starts the others' time to answer."""
    now = timezone.now()
    with lifecycle.changing(table_id) as table:
        seat = table.seats.filter(member=member)
        is_offered = table.status == Status.FINISHED and not table.competition
        if not is_offered or not seat.update(wants_rematch=True, seen_at=now):
            raise RefusedError(TableReason.NO_REMATCH)
        pause.require_off()
        entry.require_eligible(member, table)
        if new_partners and not table.new_partners:
            _propose_new_partners(table, member)
        table.rematch_until = table.rematch_until or now + TIME_TO_ACCEPT
        resolve(table)


def _propose_new_partners(table: Table, member: Member) -> None:
    if not table.game.partners:
        raise RefusedError(TableReason.NO_PARTNERS)
    table.new_partners = True
    if table.stake:  # The others agreed to risk their gold with another partner, and answer anew.
        table.seats.exclude(member=member).update(wants_rematch=False)
        table.rematch_until = None


def resolve(table: Table) -> None:
    """For a table that is being changed: moves on, once nobody's answer is awaited."""
    if table.status != Status.FINISHED:
        return
    members = table.seats.of_people()
    answers = members.values_list("wants_rematch", flat=True)
    if not any(answers):
        table.rematch_until, table.new_partners = None, False
        return
    if table.rematch_until and table.rematch_until <= timezone.now():
        members.not_kept().filter(wants_rematch=False).delete()
    elif not all(answers):
        return

    if table.new_partners:
        table.new_partners = False
        _change_partners(table)
    _shorten_queue(table)
    if _could_have_company(table):
        table.seats.filter(member=None).delete()
    is_signing_up = members.filter(wants_rematch=False).exists()
    if table.free_positions() or is_signing_up or _keeps_a_person_out(table):
        lifecycle.wait_for_players(table)
    else:
        start_match(table)


def _change_partners(table: Table) -> None:
    """All but the first seat move on by one, so that every pairing comes round in turn.

    They move by two where one would only change the bot that each person plays with.
    """
    moving = table.game.every_seat[1:]
    choices = [dict(zip(moving, (*moving[n:], *moving[:n]), strict=True)) for n in (1, 2)]
    circles = (table.seats.of_people(), table.seats.of_members())
    groups = [list(seats.values_list("position", flat=True)) for seats in circles]

    def pairs(group: list[int], places: Mapping[int, int]) -> set[tuple[int, int]]:
        side_of = {seat: table.game.side_of(places.get(seat, seat)) for seat in group}
        return {(a, b) for a, b in combinations(group, 2) if side_of[a] == side_of[b]}

    def changes(places: Mapping[int, int]) -> list[bool]:
        return [pairs(group, places) != pairs(group, {}) for group in groups]

    lifecycle.reseat(table, max(choices, key=changes))


def _shorten_queue(table: Table) -> None:
    """It lasts from match to match, but for those who have gone, play elsewhere or cannot sit."""
    elsewhere = Seat.objects.of_members().filter(table__status__in=(Status.WAITING, Status.PLAYING))
    blocks = Block.objects.filter(kind=Block.Kind.BLOCK, member__seat__table=table)
    table.next_up.remove(
        *table.next_up.filter(
            Q(seen_at__lt=timezone.now() - PLACE_IN_QUEUE_KEPT)
            | Q(pk__in=elsewhere.exclude(table__kind=Kind.PRACTICE).values("member"))
            | Q(pk__in=blocks.values("other"))
        )
    )


def _could_have_company(table: Table) -> bool:
    """One whom quick play left with bots is shown who else is there, before bots sit again."""
    seats = list(table.seats.of_members().select_related("member")) if table.quick else []
    alone = seats[0].member if len(seats) == 1 else None
    return alone is not None and bool(company_for(alone))


def _keeps_a_person_out(table: Table) -> bool:
    waiting = Member.objects.online().filter(pk__in=table.next_up.values("pk"))
    return table.seats.filter(member=None).exists() and waiting.exists()
