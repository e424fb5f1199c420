"""The people at other public tables who are offered to one who waits."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils.translation import gettext as _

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
    people: list[Member]

    @property
    def is_playing(self) -> bool:
        return self.table.status == Status.PLAYING

    @property
    def deals_soon(self) -> bool:
        return self.is_playing or self.table.counts_down


def offers_at(table: Table, member: Member) -> list[Company]:
    """For one who sits at `table`. The smaller company goes over to the larger."""
    if not is_looking(table) or not (found := company_for(member)):
        return []
    here = table.seats.present().of_people().count()
    offers = [each for each in found if len(each.people) >= here]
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


def company_for(member: Member) -> list[Company]:
    """Wherever else the member could sit down now: the waiting first, and then by size."""
    here = Seat.objects.filter(table=OuterRef("pk"))
    has_played = Player.objects.filter(match=OuterRef("match"), member=member)
    has_a_bot = Q(Exists(here.filter(member=None)), ~Exists(has_played), stake=0)
    tables = Table.objects.filter(
        Q(status=Status.WAITING) | has_a_bot & Q(status=Status.PLAYING),
        ~Exists(here.filter(member=member)),
        kind=Kind.PUBLIC,
        stake__lte=_gold_to_stake(member),
    )
    seats = Prefetch("seats", Seat.objects.select_related("member").order_by("pk"))
    newest = tables.welcoming(member).order_by("-waiting_since", "-pk").prefetch_related(seats)
    gathered = [
        Company(table, people)
        for table in newest[:TABLES_READ]
        if (people := people_in(seat for seat in table.seats.all() if seat.is_present))
        and table.seats_on_offer(table.seats.all())
    ]
    return sorted(gathered, key=lambda each: (each.is_playing, -len(each.people)))


def people_in(seats: Iterable[Seat]) -> list[Member]:
    return [seat.member for seat in seats if seat.member and not seat.member.is_bot_account]


def names_of(people: Iterable[Member]) -> str:
    """For those who are not at their table."""
    return ", ".join(_("A player") if each.hides_online else each.username for each in people)


def usual_game(member: Member) -> tuple[str, int]:
    """The mode and the stake that they last asked for, as far as they can stake it."""
    at_most = member.usual_stake and min(member.usual_stake, _gold_to_stake(member))
    mode = member.usual_mode if member.usual_mode in MODES else next(iter(MODES))
    return mode, max(stake for stake in STAKES if stake <= at_most)


def _gold_to_stake(member: Member) -> int:
    """At a public table, where a match for gold is a rated one."""
    if member.is_guest or Player.objects.minutes_to_wait(member):
        return 0
    return member.wallet.balance
