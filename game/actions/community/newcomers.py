"""What a guest's signing up means at their table, and the end of those who never joined."""

from django.db import transaction

from accounts import budget
from accounts.actions import addresses, guests, members
from accounts.models import Member
from game.actions.tables import departure, lifecycle
from game.models import Seat

GUESTS_IN_A_STEP = 200


def show_new_name(member: Member) -> None:
    """A table's frame has the names, and is sent again only when its version changes."""
    if seat := Seat.objects.filter(member=member).first():
        with lifecycle.changing(seat.table_id):
            pass


def purge() -> None:
    """Deletes forgotten guests, and frees the names of those who never confirmed an address."""
    addresses.lapse()
    for batch in budget.batches(departure.idle_guests(guests.forgotten()), GUESTS_IN_A_STEP):
        departure.delete_idle_guests(guests.forgotten().filter(pk__among=batch))
    for gone in (guests.forgotten(), addresses.abandoned_sign_ups()):
        for member_id in list(gone.values_list("pk", flat=True)):
            member = Member(pk=member_id)
            with transaction.atomic():
                if members.lock_any(member) and gone.filter(pk=member_id).exists():  # still
                    departure.delete_account(member)
            budget.rest()
