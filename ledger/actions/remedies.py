"""Undoing what cheats did. Nothing is rewritten: each correction is a new entry, made once."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from ledger.actions.transfers import lock, site_account, transfer
from ledger.models import Account, Cause, Period, RatingChange, Reputation, Tally, Transfer


class Stake(NamedTuple):
    """How a member came out of a match that was fixed."""

    match_code: str
    member_id: int
    gold: int
    won: bool


@transaction.atomic
def set_off_boards(member_id: int, *, off: bool) -> bool:
    """False if they were so already, or have no wallet, and so no place on a board."""
    if not lock(Q(member=member_id)):
        return False
    Reputation.objects.get_or_create(member_id=member_id)
    changing = Reputation.objects.filter(member=member_id, off_boards=not off)
    return bool(changing.update(off_boards=off))


@transaction.atomic
def undo(stakes: Collection[Stake], cheat_ids: Collection[int]) -> set[int]:
    """The cheats lose what they gained, and the others get back what they lost.

    The site stands between them, so a victim is paid even if the cheat's wallet is empty.
    Gives the members for whom anything changed.
    """
    site = site_account()
    accounts = lock(Q(pk=site.pk) | Q(member__in={stake.member_id for stake in stakes}))
    wallets = {account.member_id: account for account in accounts}
    changed = set()
    for stake in stakes:
        if wallet := wallets.get(stake.member_id):
            is_cheat = stake.member_id in cheat_ids
            if _undo_gold(stake, wallet, site, is_cheat) | _undo_rating(stake, is_cheat):
                changed.add(stake.member_id)
    return changed


def _correction(amount: int, is_cheat: bool) -> int:
    return -(max(amount, 0) if is_cheat else min(amount, 0))


def _undo_gold(stake: Stake, wallet: Account, site: Account, is_cheat: bool) -> bool:
    name = f"undo:{stake.match_code}:{wallet}"
    amount = _correction(stake.gold, is_cheat)
    if not amount or Transfer.objects.filter(name=name).exists():
        return False
    amount = max(amount, -wallet.balance)
    wallet.balance += amount
    cause = Cause.RECLAIMED if is_cheat else Cause.RESTORED
    return transfer(name, cause, {wallet.pk: amount, site.pk: -amount}, match_code=stake.match_code)


def _undo_rating(stake: Stake, is_cheat: bool) -> bool:
    """And the match's part in the tallies, which the new row keeps from being undone twice."""
    code = f"undo:{stake.match_code}"
    changes = RatingChange.objects.filter(rating__member=stake.member_id)
    made = changes.select_related("rating").filter(match_code=stake.match_code).first()
    if made is None or changes.filter(match_code=code).exists():
        return False
    points, gold = _correction(made.change, is_cheat), _correction(made.board_gold, is_cheat)
    wins = _correction(made.counted and stake.won, is_cheat)
    if not (points or gold or wins):
        return False

    rating = made.rating
    rating.move(points)
    rating.save()
    rating.changes.create(
        match_code=code,
        value=rating.value,
        change=points,
        provisional=rating.provisional,
        board_gold=gold,
    )
    periods = [period.at(made.made_at) for period in Period]
    Tally.objects.filter(member=stake.member_id, period__in=periods).update(
        gold=F("gold") + gold, wins=F("wins") + wins
    )
    return True
