"""The people at other public tables who are offered to one who waits."""

from typing import Any

from django.db.models import QuerySet

from accounts import compiled
from accounts.models import Member
from game.engine.games import MODES
from game.engine.standings import STAKES
from game.matches.models import minutes_to_wait
from game.tables import listing
from game.tables.listing import Listing, Row
from game.tables.models import Kind, Seat, Status, Table

MOST_OFFERS = 2


def offers_at(table: Table, member: Member, among: Listing | None = None) -> list[Row]:
    """For one who sits at `table`. The smaller company goes over to the larger."""
    if not (found := company_for(member, among)) or not is_looking(table):
        return []
    here = len(_people_present(table))
    offers = [each for each in found if len(each.people) >= here]
    offers.sort(key=lambda each: (not each.deals_soon, each.table.mode != table.mode))
    return offers[:MOST_OFFERS]


@compiled.rows
def _people_present(table: Table) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(table=table).present().of_people().values_list("pk")


def is_looking(table: Table) -> bool:
    """Whether those who sit there still want people, and could go to them at no cost."""
    if table.kind == Kind.PRACTICE:
        return table.awaited_stake is not None
    if table.kind == Kind.PUBLIC and table.status == Status.WAITING:
        return True
    # Bots come in a few seconds, which is too soon for some to read an offer and take it.
    if not table.quick or table.stake or table.status != Status.PLAYING or table.match is None:
        return False
    played = table.match.state.match
    is_before_first_card = played is None or (played.deal_index == 0 and not played.deal.plays)
    return is_before_first_card and table.match.players.count() == 1


def company_for(member: Member, among: Listing | None = None) -> list[Row]:
    """Wherever else the member could sit down now: the waiting first, and then by size."""
    offers = (among or listing.read()).people_for(member)
    rows = [row for row, way in offers if way == "sit" and row.table.pk]
    if any(row.table.stake for row in rows) and minutes_to_wait(member):
        return [row for row in rows if not row.table.stake]
    return rows


def usual_game(member: Member) -> tuple[str, int]:
    """The mode and the stake that they last asked for, as far as they can stake it."""
    at_most = member.usual_stake and min(member.usual_stake, _gold_to_stake(member))
    mode = member.usual_mode if member.usual_mode in MODES else next(iter(MODES))
    return mode, max(stake for stake in STAKES if stake <= at_most)


def _gold_to_stake(member: Member) -> int:
    """At a public table, where a match for gold is a rated one."""
    if member.is_guest or minutes_to_wait(member):
        return 0
    return member.wallet.balance
