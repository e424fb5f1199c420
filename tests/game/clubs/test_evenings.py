"""The clock starts on 1 January 2030, at 03:00 in Istanbul."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import guests
from game.chat import actions as chat
from game.clubs import actions as clubs
from game.clubs.models import MOST_EVENINGS, Club, Evening
from game.clubs.notices import EveningTakenOut, SeasonEnded
from game.inbox.models import Notice
from game.tournaments.actions import entrants, rounds
from game.tournaments.models import SETTINGS, Tournament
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


def test_planning_costs_the_same_queries_for_any_club(club, members, new_member):
    def queries():
        with CaptureQueriesContext(connection) as made:
            planned_evening(club)
        return len(made)

    with_four = queries()
    for _ in range(20):
        clubs.join(club.pk, new_member())
    assert queries() == with_four
    assert Notice.objects.count() == 3 + 23


def test_an_evening_that_was_taken_out_can_be_counted_again_by_any_manager(
    browser_of, press, club, members
):
    evening = past_evening(club, members)
    press(members[0], "hand-over", member=members[1].username)
    before, told = table(browser_of(None), club), Notice.objects.telling(EveningTakenOut)
    page = press(members[1], "evenings/remove", tournament=evening.code)
    assert "Does not count Count it" in words(page)
    assert table(browser_of(None), club) == []
    assert {notice.member for notice in told.all()} == {*members} - {members[1]}
    press(members[1], "evenings/add", tournament=evening.code)
    assert (table(browser_of(None), club), told.count()) == (before, 0)


def test_an_evening_that_was_taken_out_is_free_for_another_club(press, club, members):
    evening, other = past_evening(club, members), new_club(members[0], name="Öteki")
    press(members[0], "evenings/remove", tournament=evening.code)
    clubs.take_in(other.pk, members[0], evening)
    assert list(Evening.objects.values_list("club", "counts")) == [(other.pk, True)]


def test_a_seasons_end_is_told_and_a_stale_page_changes_its_table_no_more(
    browser_of, press, club, members
):
    evening = past_evening(club, members)
    press(members[0], "end-season")
    page = press(members[0], "evenings/remove", tournament=evening.code)
    assert "season has ended" in words(page)
    its_table = members[1].notices.telling(SeasonEnded).get().url
    assert len(browser_of(members[1]).get(its_table).context["lines"]) == 4
