"""Who is at some tables, read with the same few queries however many the tables are."""

from collections import defaultdict
from collections.abc import Collection

from game.engine.seats import BySeat
from game.models import Player, Seat, Table
from ledger.models import Rating


class Occupants:
    def __init__(self, tables: Collection[Table]) -> None:
        seats = Seat.objects.filter(table__in=tables).select_related("member__wallet")
        self._seats = {(seat.table_id, seat.position): seat for seat in seats}
        matches = [table.match_id for table in tables if table.match_id]
        players = Player.objects.filter(match__in=matches).select_related("member")
        self._players = {(player.match_id, player.seat): player for player in players}

        rated = {table.pk for table in tables if table.rated}
        members = [seat.member_id for seat in seats if seat.table_id in rated]
        ratings = Rating.objects.filter(member__in=members) if members else ()
        self._ratings = {(rating.member_id, rating.game): rating for rating in ratings}

        self._barred: dict[int, set[int]] = defaultdict(set)
        for barring in Table.barred.through.objects.filter(table__in=tables):
            self._barred[barring.table_id].add(barring.member_id)

        self._next_up: dict[int, dict[int, str]] = defaultdict(dict)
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
