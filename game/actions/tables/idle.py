"""Between matches, frees the seats and closes the tables that nobody uses."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.actions.tables import lifecycle, rematch
from game.models import Kind, Seat, Table

# Strangers should not wait for someone who has gone. Friends do, while the link is sent around.
PUBLIC_SEAT_KEPT = timedelta(seconds=60)
PRIVATE_SEAT_KEPT = timedelta(minutes=15)
HOST_KEPT = timedelta(seconds=60)
UNCHANGED_TABLE_KEPT = timedelta(minutes=30)


def tables_to_tidy() -> QuerySet[Table]:
    now = timezone.now()
    here = Seat.objects.filter(table=OuterRef("pk"))
    silent_host = here.silent_for(HOST_KEPT).filter(member=OuterRef("host"))
    return Table.objects.between_matches().filter(
        Q(changed_at__lt=now - UNCHANGED_TABLE_KEPT)
        | Q(rematch_until__lte=now)
        | Q(Exists(here.silent_for(PUBLIC_SEAT_KEPT)), kind=Kind.PUBLIC)
        | Exists(here.silent_for(PRIVATE_SEAT_KEPT))
        | Exists(silent_host) & Exists(here.present())
    )


def tidy(table_id: int) -> None:
    with lifecycle.changing(table_id) as table:
        if not tables_to_tidy().contains(table):
            return  # It came to life while we waited for the lock.
        if table.changed_at < timezone.now() - UNCHANGED_TABLE_KEPT:
            table.seats.all().delete()
        kept = PUBLIC_SEAT_KEPT if table.kind == Kind.PUBLIC else PRIVATE_SEAT_KEPT
        table.seats.silent_for(kept).delete()
        heir = table.seats.present().order_by("pk").first()
        if heir and table.seats.silent_for(HOST_KEPT).filter(member=table.host_id).exists():
            table.host_id = heir.member_id
        rematch.resolve(table)
