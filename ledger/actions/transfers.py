"""The one function that moves gold."""

import secrets
from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from ledger.models import OF_THE_SITE, SITE, Account, Cause, Entry, Transfer


class NotEnoughGoldError(Exception):
    def __init__(self, accounts: list[Account]) -> None:
        super().__init__(*accounts)
        self.member_ids = [account.member_id for account in accounts]


class NameInUseError(Exception):
    """A transfer of this name has moved other amounts."""


def site_account() -> Account:
    return Account.objects.get_or_create(name=SITE)[0]


def take_house_account(transfer_name: str) -> Account:
    """One that nobody else holds, locked. There are as many as were ever needed at once.

    So no match waits for another, and these have no place in the order of locks.
    """
    used_before = Account.objects.filter(OF_THE_SITE, entries__transfer__name=transfer_name)
    house_accounts = Account.objects.filter(is_house=True)
    return (
        used_before.first()
        or house_accounts.select_for_update(skip_locked=True, no_key=True).first()
        or Account.objects.create(name=f"till:{secrets.token_hex(8)}", is_house=True)
    )


def lock(which: Q) -> list[Account]:
    return list(Account.objects.select_for_update(no_key=True).filter(which).order_by("pk"))


@transaction.atomic
def transfer(name: str, cause: Cause, amounts: Mapping[int, int], **details: str) -> bool:
    """Adds each amount to the account of that key, all or none. False if it was already done."""
    moved = {account_id: amount for account_id, amount in amounts.items() if amount}
    accounts = lock(Q(pk__in=moved))
    if sum(moved[account.pk] for account in accounts) != 0 or len(accounts) != len(moved):
        raise ValueError(f"{name} does not balance: {amounts}")

    made, is_new = Transfer.objects.get_or_create(name=name, defaults={"cause": cause, **details})
    if not is_new:
        if (made.cause, made.amounts()) != (cause, moved):
            raise NameInUseError(name)
        return False

    for account in accounts:
        account.balance += moved[account.pk]
    if short := [
        account for account in accounts if account.balance < 0 and not account.is_the_sites
    ]:
        raise NotEnoughGoldError(short)
    Account.objects.bulk_update(accounts, ["balance"])
    Entry.objects.bulk_create(
        Entry(transfer=made, account=account, amount=moved[account.pk], balance=account.balance)
        for account in accounts
    )
    return True
