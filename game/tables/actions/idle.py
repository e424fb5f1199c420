"""Between matches, marks who has gone quiet, and in time frees their seat or passes their role on.

A table closes when its last member goes, and never while one is there.
"""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from game.tables.actions import lifecycle, rematch
from game.tables.models import Kind, Seat, Status, Table, silence_limit

# Strangers should not wait for someone who has gone. Friends do, while the link is sent around.
PUBLIC_SEAT_KEPT = timedelta(seconds=60)
PRIVATE_SEAT_KEPT = timedelta(minutes=15)
HOST_KEPT = timedelta(minutes=7)  # A phone's page sleeps while its owner sends the link.


def tables_to_tidy() -> QuerySet[Table]:
    here = Seat.objects.filter(table=OuterRef("pk"))
    silent_host = here.silent_for(HOST_KEPT).filter(member=OuterRef("host"))
    back, gone = here.present().filter(absent=True), here.silent_for(silence_limit())
    between_matches = Table.objects.between_matches().filter(
        Q(rematch_until__lte=timezone.now())
        | Exists(_given_up().filter(table=OuterRef("pk")))
        | Q(Exists(back) | Exists(gone.filter(absent=False)), status=Status.WAITING)
        | Exists(silent_host) & Exists(here.present().of_people())
    )
    # Found by their seats, since solo matches that nobody comes back to pile up.
    put_down = Table.objects.filter(
        pk__in=_given_up().values("table"), status=Status.PLAYING, kind=Kind.PRACTICE
    )
    return between_matches.union(put_down, all=True)


def tidy(table_id: int) -> None:
    with lifecycle.changing(table_id) as table:
        if table.holds_its_players:
            return  # It started while we waited for the lock.
        _given_up().filter(table=table).delete()
        heir = table.seats.present().of_people().order_by("pk").first()
        if heir and table.seats.silent_for(HOST_KEPT).filter(member=table.host_id).exists():
            table.host_id = heir.member_id
        rematch.resolve(table)
        if table.status == Status.WAITING:
            table.seats.present().update(absent=False)
            table.seats.silent_for(silence_limit()).update(absent=True)


def _given_up() -> QuerySet[Seat]:
    # Whom quick play made host is waited for only while that holds nobody up.
    others = Seat.objects.of_members().filter(table=OuterRef("table")).exclude(pk=OuterRef("pk"))
    inviting = Q(
        Q(table__quick=False) | ~Exists(others),
        member=F("table__host"),
        table__status=Status.WAITING,
        seen_at__gte=timezone.now() - HOST_KEPT,
    )
    long_gone = Q(seen_at__lt=timezone.now() - PRIVATE_SEAT_KEPT)
    among_strangers = Q(table__kind=Kind.PUBLIC) & ~inviting
    return Seat.objects.silent_for(PUBLIC_SEAT_KEPT).not_kept().filter(long_gone | among_strangers)
