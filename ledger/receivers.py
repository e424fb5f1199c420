from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import signed_up
from ledger.actions import wallets


@receiver(signed_up)
def open_wallet(member: Member, **kwargs: Any) -> None:
    wallets.open_wallet(member)
