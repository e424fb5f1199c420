"""The stakes of a match, from its start to its end. The site stands in for bots."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Q

from ledger.actions.transfers import lock, take_house_account, transfer
from ledger.models import ESCROW_PREFIX, OF_THE_SITE, Account, Cause, Transfer


@transaction.atomic
def collect(match_code: str, stake: int, member_ids: Collection[int], bots: int) -> None:
    """Raises NotEnoughGoldError, and takes nothing, unless every member can pay."""
    escrow, _ = Account.objects.get_or_create(name=ESCROW_PREFIX + match_code)
    wallet_ids = Account.objects.filter(member__in=member_ids).values_list("pk", flat=True)
    name = f"stakes:{match_code}"
    amounts = dict.fromkeys(wallet_ids, -stake) | {escrow.pk: stake * (len(member_ids) + bots)}
    if bots:
        amounts[take_house_account(name).pk] = -stake * bots
    transfer(name, Cause.STAKE, amounts, match_code=match_code)


@transaction.atomic
def pay_out(match_code: str, prizes: Mapping[int, int]) -> None:
    """`prizes` is by member. What is left over is the site's."""
    staked, wallets = _lock_stakeholders(match_code)
    shares = {wallet_id: prizes.get(member_id, 0) for member_id, wallet_id in wallets.items()}
    _release(match_code, Cause.PRIZE, staked, shares)


@transaction.atomic
def refund(match_code: str) -> None:
    staked, wallets = _lock_stakeholders(match_code)
    shares = {wallet_id: -staked[wallet_id] for wallet_id in wallets.values()}
    _release(match_code, Cause.REFUND, staked, shares)


def _lock_stakeholders(match_code: str) -> tuple[dict[int, int], dict[int, int]]:
    """What each account gave or got at the start, and by member the wallets still in use."""
    staked = Transfer.objects.get(name=f"stakes:{match_code}").amounts()
    accounts = lock(Q(pk__in=staked) & ~OF_THE_SITE)
    return staked, {account.member_id: account.pk for account in accounts if account.member_id}


def _release(match_code: str, cause: Cause, staked: dict[int, int], shares: dict[int, int]) -> None:
    [(escrow_id, held)] = [(account, amount) for account, amount in staked.items() if amount > 0]
    left_over = held - sum(shares.values())
    if left_over < 0:
        raise ValueError(f"Match {match_code} holds only {held}, and cannot pay {shares}.")
    name = f"release:{match_code}"  # one for prizes and refunds, so that no match can have both
    amounts = shares | {escrow_id: -held, take_house_account(name).pk: left_over}
    transfer(name, cause, amounts, match_code=match_code)
