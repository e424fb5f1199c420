"""What the sockets of a table are told when it changes.

An update is built once, by whoever made the change, and each socket gets its own frames from it
without a query. docs/clients/protocol.md describes the frames.
"""

from collections.abc import Collection

from django.db.models import QuerySet
from msgspec import Struct

from accounts import compiled
from game import outages
from game.matches.models import Match
from game.sockets.updates.chat import ChatUpdate
from game.sockets.updates.match import HintUpdate, MatchUpdate
from game.sockets.updates.table import Occupants, TableUpdate, table_update
from game.tables.models import Table


class Update(Struct):
    table: TableUpdate | None = None
    match: MatchUpdate | None = None
    chat: ChatUpdate | None = None
    hint: HintUpdate | None = None

    def seats(self, member_id: int) -> bool:
        return self.table is not None and member_id in self.table.seats

    def is_signing_up(self, member_id: int) -> bool:
        assert self.table is not None
        seat = self.table.seats.get(member_id)
        occupant = seat and self.table.view.seats[seat.position]
        return bool(occupant and occupant.signing_up)

    def frames_for(self, member_id: int) -> list[str]:
        """For an update that has the table in it."""
        assert self.table is not None
        match = self.match and self.match.frame_for(self.table.players.get(member_id))
        return [self.table.frame_for(member_id), *([match] if match else [])]


def table_group(table_code: str) -> str:
    return f"table.{table_code}"


def member_group(member_id: int) -> str:
    return f"member.{member_id}"


def snapshot(table_code: str) -> Update:
    if not (tables := tables_with_matches([table_code])):
        raise Table.DoesNotExist
    return snapshot_of(tables[0])


def tables_with_matches(codes: Collection[str]) -> list[Table]:
    tables = _tables(codes)
    with_match = {table.match_id: table for table in tables if table.match_id}
    for match in _matches(with_match) if with_match else ():
        with_match[match.pk].match = match
    return tables


@compiled.objects
def _tables(codes: Collection[str]) -> QuerySet[Table]:
    return Table.objects.filter(code__among=codes)


@compiled.objects
def _matches(keys: Collection[int]) -> QuerySet[Match]:
    return Match.objects.filter(pk__among=keys)


def snapshot_of(table: Table, occupants: Occupants | None = None) -> Update:
    """Everything about a table. It was read before its seats, so its version is never ahead."""
    match = MatchUpdate.of(table.match, table) if table.match else None
    return Update(table_update(table, occupants or Occupants([table])), match)


def snapshots(table_codes: Collection[str]) -> dict[str, Update | None]:
    """Of those that exist. None for a broken one, which must not keep the others waiting."""
    tables = tables_with_matches(table_codes)
    occupants = Occupants(tables)
    found: dict[str, Update | None] = {table.code: None for table in tables}
    for table in tables:
        with outages.contained(table.pk):
            update = snapshot_of(table, occupants)
            if update.match:
                update.match.frame_for(None)  # If its state is broken, that shows here.
            found[table.code] = update
    return found
