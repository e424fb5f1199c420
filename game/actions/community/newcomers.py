"""The end of the accounts of those who never joined."""

from django.db import transaction

from accounts import budget
from accounts.actions import addresses, guests, members
from accounts.models import Member
from game.actions.tables import departure

GUESTS_IN_A_STEP = 200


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
