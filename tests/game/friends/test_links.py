"""A member's link, which makes whoever opens it their friend."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.actions import guests
from accounts.models import Friendship, Member
from accounts.models.friendships import friends_of
from game.chat import actions as chat
from game.friends import actions, links
from game.friends.actions import FriendReason
from game.moderation.actions import verdicts
from tests.support.accounts import (
    PASSWORD,
    code_in,
    confirm,
    link_in,
    log_in,
    sign_up,
    sign_up_by_code,
)
from tests.support.pages import words
from tests.support.tables import refused


@pytest.fixture
def owner(new_member, clock):
    return new_member()


@pytest.fixture
def link(owner):
    return links.link_of(owner).get_absolute_url()


def friends(owner):
    return [each.username for each in friends_of(owner)]


def test_only_a_post_makes_friends_and_the_owner_is_told_once(
    owner, link, member, client, browser_of
):
    assert link in browser_of(owner).get("/friends/").text
    assert "data-follows-link" in client.get(link).text
    assert friends(owner) == []
    for _ in range(2):
        assert "data-follows-link" not in client.post(link, follow=True).text
    assert (friends(owner), owner.notices.get().kind) == ([member.username], "friend_accepted")


@pytest.mark.parametrize("owner_asked", [False, True])
def test_it_settles_a_request_in_either_direction(owner, link, member, client, owner_asked):
    actions.ask(*((owner, member) if owner_asked else (member, owner)))
    client.post(link)
    assert friends(owner) == [member.username]
    assert "friend_request" not in {each.kind for m in (owner, member) for each in m.notices.all()}


def by_password(client, outbox):
    sign_up(client)


def by_code(client, outbox):
    sign_up_by_code(client)
    confirm(client, code_in(outbox[-1]))


def in_another_browser(client, outbox):
    sign_up(client)
    (other := Client()).post(link_in(outbox[-1]))
    log_in(other, "İpek")


def by_login(client, outbox):
    Member.objects.create_user("İpek", password=PASSWORD)
    log_in(client, "İpek")


@pytest.mark.parametrize("guest", ["never", "before", "after"])
@pytest.mark.parametrize("way", [by_password, by_code, in_another_browser, by_login])
def test_it_lasts_through_every_way_in(
    owner, link, client, way, guest, settings, mailoutbox, django_capture_on_commit_callbacks
):
    if way in (by_code, in_another_browser):
        settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
    if guest == "before":
        client.force_login(guests.create())
    assert 'data-action="sign-up"' in client.post(link, follow=True).text
    if guest == "after":
        client.post("/accounts/guest/")
        assert Member.objects.filter(is_guest=True).exists()
    assert friends(owner) == []
    with django_capture_on_commit_callbacks(execute=True):
        way(client, mailoutbox)
    assert friends(owner) == ["İpek"]
    assert not owner.friend_link.awaited.exists()


def test_a_preview_leaves_nothing_for_a_later_sign_up(owner, link, client):
    assert owner.username in client.get(link).text
    sign_up(client)
    assert friends(owner) == []


def test_a_replaced_link_is_dead_for_those_who_had_opened_it_too(owner, link, client, browser_of):
    guest = browser_of(guests.create())
    for each in (client, guest):
        each.post(link)
    browser_of(owner).post("/friends/link/")
    sign_up(client)
    sign_up(guest, "Deniz", "deniz@example.com")
    assert (client.post(link).status_code, friends(owner)) == (404, [])
    client.post(links.link_of(owner).get_absolute_url())
    assert friends(owner) == ["İpek"]


def test_blocks_and_limits_hold(owner, link, members, monkeypatch, browser_of):
    blocked, dropped, one_too_many, _ = members
    chat.set_block(owner, blocked.username, "block")
    refusal = browser_of(blocked).post(link)
    assert "You cannot add this player" in words(refusal)
    assert "data-follows-link" not in refusal.text
    browser_of(dropped).post(link)
    actions.remove(owner, dropped)
    assert "only once in 24 hours" in words(browser_of(dropped).post(link))
    monkeypatch.setattr(actions, "MOST_FRIENDS", 0)
    assert "which is the most" in words(browser_of(one_too_many).post(link))
    assert "your own link" in words(browser_of(owner).post(link, follow=True))
    assert friends(owner) == []


def test_a_banned_member_gains_no_friend_and_no_request(
    owner, link, members, moderator, browser_of
):
    asker, asked, opener, _ = members
    actions.ask(owner, asked)
    verdicts.sanction(moderator, owner, "ban", "Hile", timedelta(days=1))
    with refused(FriendReason.CANNOT_BEFRIEND):
        actions.ask(asker, owner)
    with refused(FriendReason.CANNOT_BEFRIEND):
        actions.accept(asked, owner)
    assert browser_of(opener).post(link).status_code == 404
    assert Friendship.objects.get().state == "asked"
    assert not owner.notices.filter(kind="friend_request").exists()
