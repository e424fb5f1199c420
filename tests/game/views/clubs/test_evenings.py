"""The clock starts on 1 January 2030, at 03:00 in Istanbul."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import guests
from game.actions.community import chat
from game.actions.tournaments import entrants, rounds
from game.models import Club, Evening, Tournament
from game.models.clubs import MOST_EVENINGS
from game.models.tournaments import SETTINGS
from tests.support.clubs import new_club, past_evening, planned_evening
from tests.support.pages import words
from tests.support.tournaments import new_tournament, play_round

FORM = {"name": "Açılış", "mode": "gommeli", "rounds": 1, "deals": 1}
LAST_FRIDAY = datetime(2029, 12, 28, 17, tzinfo=UTC)


def table(browser, club, query=""):
    page = browser.get(club.get_absolute_url() + query)
    return [(member, line.points) for line, member in page.context["lines"]]


def test_an_evening_is_planned_told_played_and_counted(browser_of, press, club, members):
    chat.set_block(members[3], members[0].username, "block")
    press(members[0], "evenings/new", **FORM)
    evening, visitor = Tournament.objects.get(evening__club=club), browser_of(None)
    assert [member.notices.count() for member in members] == [0, 1, 1, 0]
    assert members[1].notices.get().url == evening.get_absolute_url()
    assert club.get_absolute_url() in visitor.get(evening.get_absolute_url()).text

    for player in (*members[1:3], guests.create()):
        entrants.join(evening.pk, player)
    rounds.start(evening.pk, members[0])
    assert "Açılış Under way" in words(visitor.get(club.get_absolute_url()))
    assert table(visitor, club) == []
    play_round(evening)
    placed = list(evening.entrants.all())
    assert dict(table(visitor, club)) == {
        own.member: 1 + sum(other.place > own.place for other in placed) for own in placed
    }
    assert "None is planned" in words(visitor.get(club.get_absolute_url()))


@pytest.mark.parametrize(
    ("was", "will_be"),
    [
        (LAST_FRIDAY, LAST_FRIDAY + timedelta(weeks=1)),
        (LAST_FRIDAY - timedelta(weeks=5), LAST_FRIDAY + timedelta(weeks=1)),
        (LAST_FRIDAY + timedelta(weeks=1), LAST_FRIDAY + timedelta(weeks=2)),
        (None, None),
    ],
)
def test_again_next_week_copies_the_settings_once(browser_of, club, members, was, will_be):
    earlier = past_evening(club, members, starts_at=was, mode="kozmaca", options={"strict": True})
    if was is None:
        Tournament.objects.update(created_at=LAST_FRIDAY + timedelta(minutes=7, seconds=5))
    path = f"{earlier.get_absolute_url()}again/"
    assert "Only the club's manager" in words(browser_of(members[1]).post(path, follow=True))
    [url] = {browser_of(members[0]).post(path).url for _ in range(2)}
    copied = Tournament.objects.open().get(evening__club=club)
    assert (url, copied.entrants.count()) == (copied.get_absolute_url(), 0)
    earlier.starts_at = will_be or LAST_FRIDAY + timedelta(weeks=1)
    assert [name for name in SETTINGS if getattr(copied, name) != getattr(earlier, name)] == []


def test_a_tournament_of_no_club_is_repeated_by_its_organiser(browser_of, members):
    path = f"{new_tournament(members[0]).get_absolute_url()}again/"
    assert "Only the organiser" in words(browser_of(members[1]).post(path, follow=True))
    browser_of(members[0]).post(path)
    assert (members[0].organised.count(), Evening.objects.count()) == (2, 0)


def test_a_new_season_keeps_the_old_table_and_takes_the_coming_evening(
    browser_of, press, club, members
):
    past_evening(club, members[:3])
    coming = planned_evening(club)
    press(members[0], "end-season")
    assert "once one of its evenings" in words(press(members[0], "end-season"))
    past_evening(club, members[:1:-1])
    browser = browser_of(members[1])
    assert (Club.objects.get().season, Evening.objects.get(pk=coming.pk).season) == (2, 2)
    assert table(browser, club) == [(members[3], 2), (members[2], 1)]
    assert table(browser, club, "?season=1") == list(zip(members, (3, 2, 1), strict=False))


def test_the_manager_counts_and_uncounts_their_own_tournaments(browser_of, press, club, members):
    trial, others = past_evening(club, members), new_tournament(members[1])
    elsewhere = planned_evening(new_club(members[0], name="Öteki"))
    press(members[0], "evenings/remove", tournament=trial.code)
    assert table(browser_of(None), club) == []
    for _ in range(2):
        press(members[0], "evenings/add", tournament=trial.code)
    assert table(browser_of(None), club)[0] == (members[0], 4)
    assert "Only the organiser" in words(press(members[0], "evenings/add", tournament=others.code))
    assert "another club" in words(press(members[0], "evenings/add", tournament=elsewhere.code))


def test_a_full_season_takes_no_more_evenings_and_its_page_no_more_queries(
    browser_of, press, club, members
):
    def queries():
        with CaptureQueriesContext(connection) as made:
            browser_of(None).get(club.get_absolute_url())
        return len(made)

    past_evening(club, members)
    with_one = queries()
    for _ in range(MOST_EVENINGS - 1):
        past_evening(club, members[:1])
    assert queries() == with_one
    page = press(members[0], "evenings/new", **FORM)
    assert ("Start a new season first" in words(page), 'value="Açılış"' in page.text) == (True,) * 2
    assert Tournament.objects.count() == MOST_EVENINGS
