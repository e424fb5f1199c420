from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import Group
from django.db import IntegrityError, OperationalError, connection, transaction

from tests.bench.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)

__test__ = connection.vendor == "sqlite"  # Not a skip, which would fail the run on the services.


def write(name):
    Group.objects.create(name=f"writer {name}")


def written():
    groups = Group.objects.filter(name__startswith="writer").order_by("pk")
    return [group.name.removeprefix("writer ") for group in groups]


@pytest.fixture
def elsewhere():
    def run(action, *arguments):
        try:
            action(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        yield lambda *call: threads.submit(run, *call)


def test_those_who_wait_write_before_one_who_comes_straight_back(elsewhere):
    with transaction.atomic():
        write("first")
        elsewhere(transaction.atomic(write), "in a transaction")
        wait_for(lambda: len(connection.queue.writers) == 2, "the second writer")
        elsewhere(write, "alone")
        wait_for(lambda: len(connection.queue.writers) == 3, "the third writer")
    write("first again")
    assert written() == ["first", "in a transaction", "alone", "first again"]


def test_a_reader_waits_for_no_writer(elsewhere):
    with transaction.atomic():
        write("first")
        elsewhere(written).result()


@pytest.mark.parametrize("fail", [write, transaction.atomic(write)])
def test_a_writer_who_fails_gives_up_the_turn(fail):
    write("twice")
    with pytest.raises(IntegrityError):
        fail("twice")
    assert not connection.queue.writers


def test_a_connection_that_closes_gives_up_the_turn(elsewhere):
    with transaction.atomic():
        write("lost")
        connection.close()
    elsewhere(write, "next").result()
    assert written() == ["next"]


def test_a_writer_gives_up_as_sqlite_would(elsewhere, monkeypatch):
    with transaction.atomic():
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.01)
        with pytest.raises(OperationalError, match="database is locked"):
            elsewhere(write, "late").result()
    assert not connection.queue.writers
