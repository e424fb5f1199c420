"""The public list of tournaments and clubs."""

from datetime import timedelta

import pytest

from accounts.actions import members as member_actions
from accounts.actions import staff
from accounts.models import Member
from game.chat import actions as chat
from game.clubs import actions as clubs
from game.clubs.models import Club
from game.moderation.actions import verdicts
from game.moderation.models import Report
from game.tournaments.actions import organising
from tests.support.clubs import new_club, planned_evening
from tests.support.pages import words
from tests.support.tournaments import new_tournament, started_tournament

NAME = "<b>Çınaraltı</b>"


@pytest.fixture(params=["tournament", "club"])
def entry(request, new_member, clock):
    if request.param == "club":
        return clubs.found(new_member(), NAME, is_listed=True)
    return new_tournament(new_member(), name=NAME, is_listed=True)


@pytest.fixture
def shows(browser_of):
    def look(thing, viewer=None, page="/tournaments/"):
        return thing.get_absolute_url() in browser_of(viewer).get(page).text

    return look


def test_only_what_is_listed_shows(entry, new_member, shows, browser_of):
    assert NAME in words(browser_of(None).get("/tournaments/"))
    assert [shows(each) for each in (new_club(new_member()), new_tournament(new_member()))] == [
        False,
        False,
    ]


def test_the_forms_list_only_when_asked(member, client, shows):
    fields = {"name": "Cuma", "mode": "ihaleli", "rounds": 1, "deals": 1}
    for path in ("/tournaments/new/", "/clubs/new/"):
        unlisted = client.post(path, fields).url
        listed = client.post(path, fields | {"name": "Salı", "is_listed": "on"}).url
        page = type(client)().get("/tournaments/").text
        assert (listed in page, unlisted in page) == (True, False)


@pytest.mark.parametrize("sanction", ["ban", "mute"])
def test_it_is_hidden_while_its_author_may_not_speak(entry, moderator, shows, clock, sanction):
    verdicts.sanction(moderator, entry.named_by, sanction, "Küfür", timedelta(hours=1))
    assert not shows(entry)
    clock.jump(3601)
    assert shows(entry)


def test_it_is_hidden_across_a_block_and_by_a_word_that_is_filtered_later(entry, moderator, shows):
    chat.set_block(entry.named_by, moderator.username, "block")
    assert (shows(entry), shows(entry, moderator)) == (True, False)
    staff.list_word(moderator, "çınaraltı", "word")
    assert not shows(entry)


def test_staff_keep_it_off_until_they_allow_it_again(
    entry, moderator, new_member, browser_of, shows
):
    path, owner = entry.get_absolute_url(), browser_of(entry.named_by)
    listing = f"{path}settings/" if isinstance(entry, Club) else f"{path}list/"
    fields = {"name": NAME, "is_open": "on", "is_listed": "on"}
    assert browser_of(new_member()).post(f"{path}unlist/").status_code == 403
    assert f"{path}unlist/" in browser_of(moderator).get(path).text
    browser_of(moderator).post(f"{path}unlist/")
    assert "taken it off the public list" in words(owner.post(listing, fields, follow=True))
    browser_of(moderator).post(f"{path}unlist/", {"undo": ""})
    assert not shows(entry)
    owner.post(listing, fields)
    assert shows(entry)


def test_staff_are_shown_a_listed_name_that_may_be_abuse(moderator, new_member):
    staff.list_word(moderator, "hıyar", "word")
    new_tournament(new_member(), name="Korkunchıyarlar")
    assert not Report.objects.exists()
    new_tournament(author := new_member(), name="Korkunchıyarlar", is_listed=True)
    assert Report.objects.get().subject == author


def test_a_tournament_leaves_the_list_when_unlisted_ended_or_forgotten(members, clock, shows):
    organiser, *players = members
    begun = started_tournament(organiser, players, is_listed=True)
    ended, forgotten = (new_tournament(organiser, is_listed=True) for _ in range(2))
    organising.set_listed(begun.pk, organiser, is_listed=False)
    organising.end(ended.pk, organiser)
    assert [shows(each) for each in (begun, ended, forgotten)] == [False, False, True]
    clock.jump(7 * 24 * 3600)
    assert not shows(forgotten)


def test_listing_one_thing_gives_away_no_link_to_another(new_member, clock, shows):
    private, listed = new_club(new_member()), clubs.found(new_member(), "Açık", is_listed=True)
    page = planned_evening(private, is_listed=True).get_absolute_url()
    assert (shows(private, page=page), shows(private, private.manager, page)) == (False, True)
    evening, page = planned_evening(listed), listed.get_absolute_url()
    assert (shows(evening, page=page), shows(evening, listed.manager, page)) == (False, True)


def test_a_tournaments_page_does_not_tell_that_one_who_hides_is_online(members, clock, browser_of):
    organiser, hider = members[:2]
    path = new_tournament(organiser, [hider], is_listed=True).get_absolute_url()
    member_actions.note_online([hider.pk])
    Member.objects.filter(pk=hider.pk).update(hides_online=True)
    is_away = ["not here" in words(browser_of(who).get(path)) for who in (None, organiser, hider)]
    assert is_away == [True, False, False]
