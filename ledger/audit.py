"""Checks the books. Each check is one query, so it is true of one moment on a busy site too."""

from collections.abc import Iterator

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Substr

from ledger.models import ESCROW_PREFIX, OF_THE_SITE, Account, Entry


def faults() -> Iterator[str]:
    if total := Account.objects.aggregate(total=Sum("balance"))["total"]:
        yield f"The accounts sum to {total}, and not to 0."

    entries = Entry.objects.filter(account=OuterRef("pk")).values("account")
    entered = Coalesce(Subquery(entries.annotate(sum=Sum("amount")).values("sum")), 0)
    wrong = Account.objects.annotate(entered=entered).exclude(balance=F("entered"))
    for name, balance, sum_of_entries in wrong.values_list("name", "balance", "entered").iterator():
        yield f"{name} has a balance of {balance}, but its entries sum to {sum_of_entries}."

    unbalanced = Entry.objects.values("transfer").annotate(sum=Sum("amount")).exclude(sum=0)
    for transfer_id, total in unbalanced.values_list("transfer", "sum").iterator():
        involved = Account.objects.filter(entries__transfer=transfer_id).order_by("pk")
        yield f"Transfer {transfer_id} ({', '.join(map(str, involved))}) sums to {total}."

    ownerless = Account.objects.filter(member=None, balance__gt=0).exclude(OF_THE_SITE)
    for wallet in ownerless.exclude(name__startswith=ESCROW_PREFIX).iterator():
        yield f"{wallet} holds {wallet.balance}, but its member is gone."


def escrows() -> QuerySet[Account]:
    """Each with the `match_code` of its match."""
    accounts = Account.objects.filter(name__startswith=ESCROW_PREFIX)
    return accounts.annotate(match_code=Substr("name", len(ESCROW_PREFIX) + 1))
