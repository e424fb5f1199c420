"""Which tasks the sweep sends ahead of their schedule."""

from datetime import timedelta

import pytest

from batak_site.celery import app
from game import tasks
from game.reviews.actions import request_review
from game.tournaments.models import REMINDER_BEFORE, Tournament
from game.tournaments.tasks import run_tournaments
from tests.support.broker import watching_tasks
from tests.support.tables import finished_table

pytestmark = pytest.mark.usefixtures("clock")


def sent_by_a_sweep():
    app.loader.import_default_modules()
    with watching_tasks() as sent:
        tasks.sweep()
    return {(task.name.rpartition(".")[2], task.queue) for task in sent}


def test_a_match_is_judged_and_reviewed_without_waiting_for_beat(members):
    assert sent_by_a_sweep() == set()
    table = finished_table(members)
    assert sent_by_a_sweep() == {("judge_matches", "reviews")}
    request_review(members[0], table.match)
    assert ("advance_reviews", "reviews") in sent_by_a_sweep()


def test_the_evening_is_looked_after_from_its_reminder_on(clock, settings):
    settings.EVENING_TOURNAMENT = True
    run_tournaments()
    clock.skip_to(Tournament.objects.get().starts_at - REMINDER_BEFORE - timedelta(seconds=1))
    assert sent_by_a_sweep() == set()
    clock.jump(1)
    assert sent_by_a_sweep() == {("run_tournaments", "celery")}
