import uuid
from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction

from accounts.models.append_only import AppendOnlyError
from ledger.actions import escrow, wallets
from ledger.actions.transfers import NameInUseError, NotEnoughGoldError, site_account, transfer
from ledger.models import Account, Cause, Entry, Transfer
from tests.support.gold import assert_books_balance, balance, balances, set_balance


def gift(member, amount, name="gift"):
    amounts = {member.wallet.pk: amount, site_account().pk: -amount}
    return transfer(name, Cause.ADJUSTMENT, amounts)


def test_a_new_member_gets_2500_from_the_site(member):
    member.save()
    assert (balance(member), site_account().balance) == (2500, -2500)


def test_a_retry_does_nothing_and_another_amount_is_an_error(member):
    assert (gift(member, 7), gift(member, 7)) == (True, False)
    with pytest.raises(NameInUseError):
        gift(member, 8)
    assert list(member.wallet.entries.order_by("pk").values_list("amount", "balance")) == [
        (2500, 2500),
        (7, 2507),
    ]


def test_a_transfer_that_is_refused_leaves_its_name_free(member):
    with pytest.raises(NotEnoughGoldError):
        gift(member, -2501)
    assert gift(member, -2500)
    assert balance(member) == 0


@pytest.mark.parametrize("other_side", [{}, {0: -5}])
def test_gold_must_come_from_an_account(member, other_side):
    with pytest.raises(ValueError, match="does not balance"):
        transfer("minted", Cause.ADJUSTMENT, {member.wallet.pk: 5} | other_side)


@pytest.mark.parametrize(
    ("before", "after"), [(0, 500), (299, 500), (300, 500), (301, 501), (2500, 2700)]
)
def test_the_daily_claim_is_200_or_up_to_500(member, before, after):
    set_balance(member, before)
    assert (wallets.claim_daily(member), balance(member)) == (after - before, after)


@pytest.mark.parametrize(("owned", "claim"), [(250, 250), (300, 200), (1000, 200)])
def test_staking_everything_does_not_raise_the_daily_claim(members, owned, claim):
    member, other = members[:2]
    escrow.collect("over", 1000, [member.pk, other.pk], bots=0)
    escrow.pay_out("over", {other.pk: 1900})
    set_balance(member, owned)
    escrow.collect("running", owned, [member.pk, other.pk], bots=2)
    assert (balance(member), wallets.claim_daily(member)) == (0, claim)


def test_the_day_turns_at_midnight_in_istanbul(member, time_machine):
    def claim_at(*moment):
        time_machine.move_to(datetime(2030, 6, *moment, tzinfo=UTC), tick=False)
        return wallets.claim_daily(member)

    claims = [claim_at(1, 0), claim_at(1, 20, 59, 59), claim_at(1, 21), claim_at(2, 0)]
    assert claims == [200, 0, 200, 0]


def test_an_adjustment_needs_a_reason_and_happens_once(member):
    request = uuid.uuid4()
    with pytest.raises(ValueError, match="reason"):
        wallets.adjust(member, 10, " ", request)
    assert [wallets.adjust(member, 10, "Sorry", request) for _ in range(2)] == [True, False]
    assert balance(member) == 2510


def test_stakes_are_taken_from_all_or_from_none(members):
    set_balance(members[2], 99)
    with pytest.raises(NotEnoughGoldError) as error:
        escrow.collect("m", 100, [member.pk for member in members], bots=0)
    assert error.value.member_ids == [members[2].pk]
    assert balances(members) == [2500, 2500, 99, 2500]
    assert_books_balance()


def test_a_match_is_paid_or_refunded_but_never_both_and_never_overpaid(member):
    escrow.collect("m", 100, [member.pk], bots=3)
    with pytest.raises(ValueError, match="holds only 400"):
        escrow.pay_out("m", {member.pk: 401})
    escrow.pay_out("m", {member.pk: 100})
    with pytest.raises(NameInUseError):
        escrow.refund("m")
    assert balance(member) == 2500


def test_the_database_refuses_a_negative_wallet(member):
    with pytest.raises(IntegrityError), transaction.atomic():
        Account.objects.filter(member=member).update(balance=-1)


@pytest.mark.parametrize("model", [Entry, Transfer])
def test_the_orm_refuses_to_rewrite_history(member, model):
    row, rows = model.objects.first(), model.objects.all()
    for change in (row.save, row.delete, rows.delete, lambda: rows.update(id=9)):
        with pytest.raises(AppendOnlyError):
            change()


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("UPDATE ledger_entry SET amount = -amount", "Cannot update or delete"),
        ("DELETE FROM ledger_entry", "Cannot update or delete"),
        ("UPDATE ledger_transfer SET name = 'other'", "Cannot update or delete"),
        ("TRUNCATE ledger_entry", "Cannot empty ledger_entry"),
        ("TRUNCATE ledger_account CASCADE", "Cannot empty ledger_entry"),
        ("TRUNCATE accounts_staffaction", "Cannot empty accounts_staffaction"),
        (
            "INSERT INTO ledger_entry (transfer_id, account_id, amount, balance) "
            "SELECT t.id, a.id, 1, 1 FROM ledger_transfer t, ledger_account a WHERE a.name = 'x'",
            "must sum to zero",
        ),
    ],
)
def test_postgresql_refuses_it_from_anyone(member, sql, complaint):
    Account.objects.create(name="x")
    with pytest.raises(DatabaseError, match=complaint), connection.cursor() as cursor:
        cursor.execute(sql)
    assert_books_balance()
