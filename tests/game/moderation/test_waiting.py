"""The badge, the reminders and the newest accounts."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.actions import guests
from accounts.models import Member
from game.moderation import tasks
from game.moderation.actions import appeals
from game.moderation.models import Report
from tests.support.pages import Document, words
from tests.support.staff import make_moderator


@pytest.fixture
def after(time_machine):
    def remind(**time):
        time_machine.shift(timedelta(**time))
        tasks.remind_moderators()

    return remind


def appeal(case):
    appeals.appeal(case.offender, case.offender.sanctions.get().pk, "Ben değildim")


def test_a_moderator_sees_the_badge_on_pages_and_at_a_table(case, moderator, client):
    client.force_login(moderator)
    appeal(case)
    for path in ("/", "/leaderboard/", case.table.get_absolute_url()):
        assert "Open reports: 2" in words(client.get(path, headers={"accept-language": "en"}))
    moderator.groups.clear()
    assert "open-cases" not in client.get(case.table.get_absolute_url()).text


def test_the_badge_costs_others_no_query(case, members, client):
    client.force_login(members[1])
    with CaptureQueriesContext(connection) as queries:
        assert "open-cases" not in client.get("/leaderboard/").text
    assert "game_report" not in str(queries.captured_queries)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(case.table.get_absolute_url()).status_code == 200
    assert "auth_permission" not in str(queries.captured_queries)


def test_moderators_are_told_after_an_hour_and_then_daily(case, moderator, after, mailoutbox):
    Member.objects.filter(pk=moderator.pk).update(email="nobet@example.com")
    EmailAddress.objects.create(user=moderator, email="nobet@example.com", verified=True)
    for minutes, mails in ((59, 0), (1, 1), (23 * 60, 1), (60, 2)):
        after(minutes=minutes)
        assert len(mailoutbox) == mails
    assert moderator.notices.alerting().get().url == "/staff/"
    Report.objects.update(closed_at=timezone.now())
    after(minutes=5)
    assert not moderator.notices.exists()


def test_only_those_who_could_act_are_told(case, moderator, new_member, after):
    other = make_moderator(new_member())
    Report.objects.update(subject=other)
    appeal(case)  # against the first moderator's warning
    after(hours=1)
    assert (moderator.notices.count(), other.notices.count()) == (0, 1)


def test_staff_see_the_newest_accounts_first(moderator, members, client):
    guests.create()
    client.force_login(moderator)
    links = Document(client.get("/staff/members/")).all("href", **{"class": "button quiet"})
    listed = [link.split("/")[3] for link in links if link.startswith("/staff/members/")]
    assert listed[:4] == [each.username for each in reversed(members)]
    assert len(listed) == 5
