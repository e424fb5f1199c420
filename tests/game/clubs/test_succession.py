"""Somebody can always run a club and its evenings, and a season's table stays as it was."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import guests, sanctions
from accounts.models import Member
from game.clubs import actions as clubs
from game.clubs.models import Club
from game.moderation.actions import verdicts
from game.tables.actions import departure
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.models import Tournament
from tests.support.clubs import new_club, past_evening, planned_evening
from tests.support.pages import words

A_DAY = timedelta(days=1)


@pytest.fixture
def evening(club, members):
    """In two days, and the last to join the club was the first to join it."""
    planned = planned_evening(club, starts_at=timezone.now() + 2 * A_DAY)
    for member in members[:0:-1]:
        entrants.join(planned.pk, member)
    return planned


@pytest.fixture
def ban(moderator):
    return lambda member, length=None: verdicts.sanction(moderator, member, "ban", "Test", length)


def in_charge():
    return Club.objects.get().manager, Tournament.objects.open().get().organiser


def test_the_new_manager_is_told_and_starts_the_clubs_evening(press, club, members, evening):
    past = past_evening(club, members)
    press(members[0], "hand-over", member=members[1].username)
    kinds = set(members[1].notices.values_list("kind", flat=True))
    assert {"club_handed_over", "tournament_handed_over"} <= kinds
    rounds.start(evening.pk, members[1])
    assert Tournament.objects.get(pk=past.pk).organiser == members[0]


def test_an_evening_that_was_given_to_another_stays_theirs_until_they_go(club, members, evening):
    organising.hand_over(evening.pk, members[0], evening.entrants.get(member=members[2]).pk)
    clubs.hand_over(club.pk, members[0], members[1])
    assert in_charge() == (members[1], members[2])
    departure.delete_account(members[2])
    assert in_charge() == (members[1], members[1])


@pytest.mark.parametrize("length", [None, A_DAY])
def test_a_banned_member_is_handed_nothing_and_inherits_nothing(
    press, club, members, evening, ban, length
):
    ban(members[1], length)
    assert "cannot take over" in words(press(members[0], "hand-over", member=members[1].username))
    departure.delete_account(members[0])
    assert in_charge() == (members[2], members[2])


@pytest.mark.parametrize(("length", "is_kept"), [(None, False), (A_DAY, True)])
def test_a_club_waits_for_its_last_member_if_their_ban_will_end(members, ban, length, is_kept):
    new_club(members[0], members[1:2])
    ban(members[1], length)
    departure.delete_account(members[0])
    assert Club.objects.filter(manager=members[1]).exists() == is_kept


@pytest.mark.parametrize(
    ("length", "manager", "organiser"), [(None, 1, 1), (3 * A_DAY, 0, 3), (A_DAY, 0, 0)]
)
def test_a_banned_manager_loses_what_cannot_wait(members, evening, ban, length, manager, organiser):
    ban(members[0], length)
    assert in_charge() == (members[manager], members[organiser])


def test_a_club_that_stayed_with_a_banned_manager_passes_on_later(members, moderator, ban):
    club = new_club(members[0])
    ban(members[0])
    clubs.join(club.pk, members[1])
    clubs.follow_bans()
    assert Club.objects.get().manager == members[1]

    clubs.join(club.pk, members[2])
    planned_evening(Club.objects.get())
    sanctions.give(moderator, members[1], "ban", "As the last release stored it")
    clubs.follow_bans()
    assert in_charge() == (members[2], members[2])


@pytest.mark.parametrize("how", ["purged", "deleted"])
def test_a_closed_seasons_champion_stays_first_without_a_name(browser_of, club, members, how):
    champion = guests.create() if how == "purged" else members[3]
    for ranked in ([champion, *members[1:3]], [champion, *members[:3]]):
        past_evening(club, ranked)
    clubs.end_season(club.pk, members[0])

    def table():
        page = browser_of(None).get(f"{club.get_absolute_url()}?season=1")
        return [(n.rank, n.points, n.evenings) for n, _ in page.context["lines"]], words(page)

    before, _ = table()
    if how == "purged":
        Member.objects.filter(is_guest=True).update(seen_at=timezone.now() - 2 * guests.KEPT_FOR)
        departure.purge()
    else:
        departure.delete_account(champion)
    after, text = table()
    assert after == before
    assert "1 Former member Evenings: 2" in text
    assert champion.username not in text
