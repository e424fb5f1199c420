from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts import budget
from accounts.periodic import SCHEDULE
from batak_site.celery import app
from batak_site.tasks import clear_sessions
from game import tasks
from game.reviews.tasks import advance_reviews
from game.tournaments.tasks import run_tournaments
from tests.support.broker import watching_tasks


@pytest.fixture
def sent():
    with watching_tasks() as sent:
        yield sent


@pytest.fixture
def expired(db):
    """Two steps' worth and one more, beside a login that is still good."""
    now = timezone.now()
    old = (Session(f"old{n}", "", now) for n in range(2 * budget.ROWS_IN_A_STEP + 1))
    Session.objects.bulk_create([*old, Session("good", "", now + timedelta(days=1))])


def test_a_job_rests_after_each_write_and_holds_no_transaction_meanwhile(
    transactional_db, expired, monkeypatch, sent
):
    rests = []
    note = lambda _: rests.append((Session.objects.count(), connection.in_atomic_block))  # noqa: E731
    monkeypatch.setattr(budget.time, "sleep", note)
    clear_sessions()
    assert rests == [(502, False), (2, False), (1, False)]
    assert sent == []


def test_a_rest_outlasts_its_step_within_limits(monkeypatch):
    now, rests = [0.0], []
    monkeypatch.setattr(budget.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(budget.time, "sleep", rests.append)

    @budget.job(lane="test")
    def work():
        for seconds in (0.001, 0.1, 5):
            now[0] += seconds
            budget.rest()

    work()
    budget.rest()  # outside a job
    assert rests == pytest.approx([0.02, 0.2, 1])


def test_a_run_that_is_out_of_time_is_continued_by_the_next(expired, monkeypatch, sent):
    monkeypatch.setattr(budget, "LONGEST_RUN", 0)
    clear_sessions()
    left = []
    while sent:
        left.append(Session.objects.count())
        sent.pop().run()
    assert left == [502, 2, 1]
    assert Session.objects.get().pk == "good"


def test_a_lane_runs_one_job_at_a_time_and_loses_none(expired, sent):
    runs = []

    @budget.job(lane="purges")
    def long_purge():
        runs.append(1)
        long_purge()
        clear_sessions()

    long_purge()
    assert (runs, Session.objects.count()) == ([1], 1002)
    [again] = sent
    again.run()
    assert Session.objects.count() == 1


def test_a_job_that_fails_leaves_its_lane_free(expired):
    with pytest.raises(ZeroDivisionError):
        budget.job(lane="purges")(lambda: 1 / 0)()
    clear_sessions()
    assert Session.objects.count() == 1


def test_every_periodic_task_has_a_budget_but_for_those_that_keep_time():
    app.loader.import_default_modules()
    periodic = {app.tasks[name] for name in SCHEDULE}
    unbudgeted = {task.name for task in periodic if not hasattr(task.run, "__wrapped__")}
    # A review takes one short step in each task.
    exempt = (tasks.sweep, run_tournaments, advance_reviews)
    assert unbudgeted == {task.name for task in exempt}
