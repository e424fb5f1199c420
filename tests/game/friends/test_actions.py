import pytest

from accounts.actions import guests
from accounts.models import Friendship
from accounts.models.friendships import REQUESTS_IN_A_DAY, circle_of, friends_of
from game.chat import actions as chat
from game.friends import actions as friends
from game.inbox import actions as inbox
from game.inbox.models import Notice
from game.tables.actions import departure
from tests.support.friends import befriend
from tests.support.tables import refused

DAY = 24 * 3600


@pytest.fixture
def pair(members, clock):
    return members[:2]


def inbox_of(member):
    return [notice.kind for notice in member.notices.all()]


def test_a_request_makes_friends_only_when_it_is_accepted(pair):
    one, other = pair
    for _ in range(2):
        friends.ask(one, other)
    assert (inbox_of(one), inbox_of(other)) == ([], ["friend_request"])
    assert not friends_of(one) | friends_of(other)
    with refused("no_request"):
        friends.accept(one, other)

    for _ in range(2):
        friends.accept(other, one)
    assert (list(friends_of(one)), list(friends_of(other))) == ([other], [one])
    assert set(circle_of(one)) == {one, other}
    assert (inbox_of(one), inbox_of(other)) == (["friend_accepted"], [])


def test_two_who_ask_each_other_are_friends(pair):
    friends.ask(*pair)
    friends.ask(*pair[::-1])
    assert Friendship.objects.get().state == "accepted"


@pytest.mark.parametrize("by", [1, -1], ids=["taken back", "declined"])
def test_a_request_that_ended_is_gone_and_can_be_repeated_after_a_day(pair, clock, by):
    one, other = pair
    friends.ask(one, other)
    friends.decline(*pair[::by])
    assert not Notice.objects.exists()
    with refused("no_request"):
        friends.accept(other, one)
    clock.jump(DAY - 1)
    friends.purge()
    with refused("asked_today"):
        friends.ask(one, other)
    clock.jump(2)
    friends.ask(one, other)
    assert inbox_of(other) == ["friend_request"]


def test_one_who_declined_may_ask_at_once(pair):
    one, other = pair
    friends.ask(one, other)
    friends.decline(other, one)
    assert friends.ask(other, one).state == "asked"


def test_an_old_tabs_decline_removes_no_friend(pair):
    one, other = pair
    befriend(one, other)
    friends.decline(other, one)
    assert list(friends_of(one)) == [other]
    friends.remove(other, one)
    assert not friends_of(one)


def test_taking_requests_back_does_not_lift_the_days_limit(pair, new_member, clock):
    one, last = pair
    for _ in range(REQUESTS_IN_A_DAY):
        friends.ask(one, other := new_member())
        friends.decline(one, other)
    with refused("too_many_requests"):
        friends.ask(one, last)
    clock.jump(DAY + 1)
    friends.ask(one, last)
    friends.purge()
    assert Friendship.objects.get().asked == last


def test_the_limit_on_friends_holds_for_both_and_for_older_requests(members, monkeypatch):
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    full, friend, early, late = members
    friends.ask(early, full)
    befriend(full, friend)
    for action, *who in [
        (friends.accept, full, early),
        (friends.ask, late, full),
        (friends.ask, full, late),
    ]:
        with refused("too_many_friends"):
            action(*who)


def test_guests_and_oneself_cannot_be_friends(pair):
    one, guest = pair[0], guests.create()
    for who in [(one, guest), (guest, one)]:
        with refused("cannot_befriend"):
            friends.ask(*who)
    with refused("no_such_member"):
        friends.ask(one, one)


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize("by", [1, -1])
def test_a_block_ends_everything_and_lifting_it_brings_nothing_back(pair, clock, accepted, by):
    friends.ask(*pair)
    if accepted:
        friends.accept(*pair[::-1])
    blocker, blocked = pair[::by]
    chat.set_block(blocker, blocked.username, "block")
    assert not Notice.objects.exists()
    clock.jump(DAY + 1)
    for who in (pair, pair[::-1]):
        with refused("cannot_befriend"):
            friends.ask(*who)
    chat.set_block(blocker, blocked.username, None)
    assert Friendship.objects.get().state == "ended"


def test_a_mute_ends_nothing(pair):
    befriend(*pair)
    chat.set_block(pair[0], pair[1].username, "mute")
    assert friends_of(pair[0]).exists()


def test_an_unanswered_request_lapses_with_its_notice_and_a_friendship_never(members, clock):
    friends.ask(*members[:2])
    befriend(*members[2:])
    for days, notices, rows in [(89, 1, 2), (2, 0, 1)]:
        clock.jump(days * DAY)
        inbox.purge()
        friends.purge()
        assert (Notice.objects.count(), Friendship.objects.count()) == (notices, rows)
    assert friends_of(members[2]).exists()


def test_a_deleted_account_leaves_no_trace_with_its_friends(members):
    gone, friend, asked, asker = members
    friends.ask(gone, friend)
    friends.accept(friend, gone)
    friends.ask(gone, asked)
    friends.ask(asker, gone)
    departure.delete_account(gone)
    assert not Friendship.objects.exists()
    assert not Notice.objects.exists()
