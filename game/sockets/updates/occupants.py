"""Who is at some tables, read with the same few queries however many the tables are."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import prefetch_related_objects

from game.engine.seats import BySeat
from game.matches.models import Player
from game.tables.models import Seat, Table
from ledger.models import Rating

_SHOWN = (
    *("table", "position", "wants_rematch", "absent", "kept_until"),
    *("member__username", "member__avatar", "member__is_bot_account", "member__wallet__balance"),
)


class Occupants:
    def __init__(self, tables: Collection[Table]) -> None:
        seats = Seat.objects.filter(table__in=tables).select_related("member__wallet").only(*_SHOWN)
        self._seats = {(seat.table_id, seat.position): seat for seat in seats}
        self._players = {(each.match_id, each.seat): each for each in _players(tables, seats)}

        rated = {table.pk for table in tables if table.rated}
        members = [seat.member_id for seat in seats if seat.table_id in rated]
        ratings = Rating.objects.filter(member__in=members) if members else ()
        self._ratings = {(rating.member_id, rating.game): rating for rating in ratings}

        self._barred: dict[int, set[int]] = defaultdict(set)
        self._next_up: dict[int, dict[int, str]] = defaultdict(dict)
        # Nobody waits for a seat at an arranged table, and only one who has left can be barred.
        left = {player.match_id for player in self._players.values() if player.quit_at}
        if asked := [table for table in tables if not table.competition or table.match_id in left]:
            self._read_unseated(asked)

    def _read_unseated(self, tables: Collection[Table]) -> None:
        for barring in Table.barred.through.objects.filter(table__in=tables):
            self._barred[barring.table_id].add(barring.member_id)
        waiting = Table.next_up.through.objects.filter(table__in=tables).order_by("pk")
        for table_id, member_id, name in waiting.values_list("table", "member", "member__username"):
            self._next_up[table_id][member_id] = name

    def seats(self, table: Table) -> BySeat[Seat | None]:
        return tuple(self._seats.get((table.pk, position)) for position in table.game.every_seat)

    def players(self, table: Table) -> BySeat[Player | None]:
        """Of its latest match."""
        return tuple(
            self._players.get((table.match_id or 0, seat)) for seat in table.game.every_seat
        )

    def rating(self, member_id: int, table: Table) -> Rating:
        return self._ratings.get((member_id, table.mode)) or Rating()

    def gold(self, table: Table) -> dict[int, int]:
        """By member. A guest has no wallet."""
        members = (seat.member for seat in self.seats(table) if seat and seat.member)
        return {m.pk: m.wallet.balance for m in members if hasattr(m, "wallet")}

    def next_up(self, table: Table) -> dict[int, str]:
        """The names of those who wait for a seat, by member."""
        return self._next_up[table.pk]

    def barred(self, table: Table) -> set[int]:
        return self._barred[table.pk]


def _players(tables: Collection[Table], seats: Iterable[Seat]) -> list[Player]:
    """With their members, of whom only those who have left the table are still to be read."""
    players = list(Player.objects.filter(match__in=[table.match_id for table in tables]))
    seated = {seat.member_id: seat.member for seat in seats}
    for player in players:
        if player.member_id in seated:
            player.member = seated[player.member_id]
    prefetch_related_objects(players, "member")
    return players
