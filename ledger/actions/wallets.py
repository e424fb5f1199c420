"""Gold between the site and one member."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.models import Member
from ledger import amounts
from ledger.actions.transfers import lock, site_account, transfer
from ledger.models import Account, Cause


@transaction.atomic
def open_wallet(member: Member) -> None:
    wallet = Account.objects.create(name=f"wallet:{member.pk}", member_id=member.pk)
    _give(wallet, amounts.WELCOME, f"welcome:{wallet}", Cause.WELCOME)


@transaction.atomic
def claim_daily(member: Member) -> int:
    """The amount that it gave: nothing, if today's was already claimed."""
    wallet = _locked_wallet(member)
    if wallet is None or not (amount := wallet.daily_gold()):
        return 0
    _give(wallet, amount, wallet.daily_transfer_name, Cause.DAILY)
    return amount


@transaction.atomic
def adjust(member: Member, amount: int, reason: str, request_id: UUID) -> bool:
    """False if nothing was moved, as for a request that is sent twice."""
    if not reason.strip():
        raise ValueError("An adjustment needs a reason.")
    wallet = _locked_wallet(member)
    name = f"adjustment:{request_id}"
    return wallet is not None and _give(wallet, amount, name, Cause.ADJUSTMENT, reason=reason)


@transaction.atomic
def close_wallet(member: Member) -> None:
    """Its gold goes back to the site, and so does any that a match later returns."""
    if wallet := _locked_wallet(member):
        _give(wallet, -wallet.balance, f"closing:{wallet}", Cause.CLOSING)
        Account.objects.filter(pk=wallet.pk).update(member=None)


def _locked_wallet(member: Member) -> Account | None:
    accounts = lock(Q(pk=site_account().pk) | Q(member=member))
    return next((account for account in accounts if account.member_id), None)


def _give(wallet: Account, amount: int, name: str, cause: Cause, **details: str) -> bool:
    return transfer(name, cause, {wallet.pk: amount, site_account().pk: -amount}, **details)
