"""Who is waiting or playing at public tables, as one viewer may see and join them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from accounts.models import Member
from game.engine.games import MODES
from game.engine.standings import STAKES
from game.matches.models import Player
from game.tables.models import Kind, Seat, Status, Table

TABLES_READ = 30
MOST_OFFERS = 2


@dataclass(frozen=True)
class Company:
    """The people who are present at one table."""

    table: Table
    named: list[Member]
    unnamed: int  # those who hide that they are online
    has_seat: bool  # for the viewer, at once
    has_seat_next_match: bool

    @property
    def size(self) -> int:
        return len(self.named) + self.unnamed

    @property
    def is_playing(self) -> bool:
        return self.table.status == Status.PLAYING

    @property
    def deals_soon(self) -> bool:
        return self.is_playing or self.table.counts_down


def company_for(viewer: Member | None) -> list[Company]:
    """Those whom the viewer can join come first: the waiting before the playing, then by size.

    A visitor is None. The viewer's own table is left out, and so is any where a block stands.
    """
    here = Seat.objects.filter(table=OuterRef("pk"))
    tables = Table.objects.filter(
        Exists(here.present().of_people()),
        kind=Kind.PUBLIC,
        status__in=(Status.WAITING, Status.PLAYING),
    )
    if viewer:
        tables = tables.welcoming(viewer).exclude(seats__member=viewer)
    gold = _gold_to_stake(viewer)
    # On a busy site, the few that are read must be those with room.
    is_open = Q(status=Status.WAITING) | Q(Exists(here.filter(member=None)), stake=0)
    ranked = tables.alias(is_open=is_open & Q(stake__lte=gold))
    found = list(ranked.order_by("-is_open", "-status", "-waiting_since", "-pk")[:TABLES_READ])

    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(table__in=found).select_related("member").order_by("pk"):
        seats[seat.table_id].append(seat)
    left = _matches_left(viewer, found)

    def company(table: Table) -> Company:
        taken = seats[table.pk]
        present = [seat.member for seat in taken if seat.member and seat.is_present]
        people = [member for member in present if not member.is_bot_account]
        named = [member for member in people if not member.hides_online]
        may_sit = table.stake <= gold and table.match_id not in left
        return Company(
            table,
            named,
            unnamed=len(people) - len(named),
            has_seat=may_sit and bool(table.seats_on_offer(taken)),
            has_seat_next_match=may_sit and table.has_room_next_match(taken),
        )

    gathered = (each for each in map(company, found) if each.size)
    return sorted(gathered, key=lambda each: (not each.has_seat, each.is_playing, -each.size))


def offers_at(table: Table, member: Member) -> list[Company]:
    """For one who sits at `table`. The smaller company goes over to the larger."""
    if not is_looking(table):
        return []
    here = table.seats.present().of_people().count()
    offers = [each for each in company_for(member) if each.has_seat and each.size >= here]
    offers.sort(key=lambda each: (not each.deals_soon, each.table.mode != table.mode))
    return offers[:MOST_OFFERS]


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


def usual_game(member: Member) -> tuple[str, int]:
    """The mode and the stake that they last asked quick play for, as far as they can stake it."""
    at_most = member.usual_stake and min(member.usual_stake, _gold_to_stake(member))
    mode = member.usual_mode if member.usual_mode in MODES else next(iter(MODES))
    return mode, max(stake for stake in STAKES if stake <= at_most)


def _gold_to_stake(viewer: Member | None) -> int:
    """At a public table, where a match for gold is a rated one."""
    if viewer is None or viewer.is_guest or Player.objects.minutes_to_wait(viewer):
        return 0
    return viewer.wallet.balance


def _matches_left(viewer: Member | None, tables: Collection[Table]) -> set[int]:
    """Nobody holds two seats in one match."""
    if viewer is None:
        return set()
    running = [table.match_id for table in tables if table.status == Status.PLAYING]
    played = Player.objects.filter(member=viewer, match__in=running)
    return set(played.values_list("match", flat=True))
