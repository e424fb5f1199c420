import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from game.matches.models import Match
from ledger.models import Account, Entry, Transfer
from tests.support.gold import assert_books_balance, played_match
from tests.support.tables import running_table


@pytest.fixture
def table(members, clock):
    played_match(members)
    table = running_table(members, stake=100)
    assert_books_balance()
    return table


@pytest.fixture
def faults(capsys):
    def audit():
        with pytest.raises(CommandError) as error:
            call_command("audit")
        assert error.value.returncode == 1
        return capsys.readouterr().out.splitlines()

    return audit


def test_gold_from_nowhere(table, members, faults):
    Account.objects.filter(member=members[1]).update(balance=F("balance") + 1)
    assert faults() == [
        "The accounts sum to 1, and not to 0.",
        f"wallet:{members[1].pk} has a balance of 2401, but its entries sum to 2400.",
    ]


def test_gold_moved_without_entries(table, members, faults):
    for member, amount in zip(members, (5, -5), strict=False):
        Account.objects.filter(member=member).update(balance=F("balance") + amount)
    assert {line.split()[0] for line in faults()} == {f"wallet:{m.pk}" for m in members[:2]}


def test_an_unbalanced_transfer(table, members, faults):
    transfer = Transfer.objects.create(name="odd")
    Entry.objects.create(transfer=transfer, account=members[0].wallet, amount=3, balance=0)
    assert f"Transfer {transfer.pk} (wallet:{members[0].pk}) sums to 3." in faults()
    # Or PostgreSQL would refuse the test's own transaction.
    Entry.objects.create(transfer=transfer, account=members[1].wallet, amount=-3, balance=0)


@pytest.mark.parametrize("end", ["finished_at", "cancelled_at"])
def test_an_ended_match_that_holds_gold(table, faults, end):
    Match.objects.filter(pk=table.match_id).update(**{end: timezone.now()})
    assert faults() == [f"escrow:{table.match.code} holds 400, but its match is not under way."]


def test_gold_without_an_owner(table, members, faults):
    Account.objects.filter(member=members[1]).update(member=None)
    assert faults() == [f"wallet:{members[1].pk} holds 2400, but its member is gone."]
