from django.utils import translation

from accounts.actions import blocks
from game.friends.notices import FriendAccepted, Invitation
from game.inbox import actions as inbox
from game.inbox.models import Notice
from game.inbox.notices import NoticeKind, kinds
from game.tables.actions import departure

INVITATION = Invitation("gommeli", 1000)


def test_a_notice_is_worded_in_the_language_of_whoever_reads_it(members):
    reader, sender = members[:2]
    with translation.override("tr"):
        inbox.notify(reader, INVITATION, about="a", sender=sender)
    with translation.override("en"):
        words = reader.notices.get().words
    assert words == "Oyuncu1 invites you to a table: Gömmeli, for 1,000 gold."


def test_a_thing_is_told_once_to_each_member(members):
    for member, about in [(0, "a"), (0, "a"), (0, "b"), (1, "a")]:
        inbox.notify(members[member], INVITATION, about=about)
    assert [member.notices.count() for member in members] == [2, 1, 0, 0]


def test_a_notice_is_withdrawn_from_one_member_or_from_all(members):
    for member in members:
        inbox.notify(member, INVITATION, about="a")
    inbox.notify(members[0], INVITATION, about="b")
    inbox.notify(members[0], FriendAccepted(), about="a")
    inbox.withdraw(Invitation, "a", members[1])
    assert [member.notices.count() for member in members] == [3, 0, 1, 1]
    inbox.withdraw(Invitation, "a")
    assert [member.notices.count() for member in members] == [2, 0, 0, 0]


def test_nothing_crosses_a_block_in_either_direction(members):
    one, other = members[:2]
    blocks.set_block(one, other, "block")
    inbox.notify(one, INVITATION, about="a", sender=other)
    inbox.notify(other, INVITATION, about="a", sender=one)
    assert not Notice.objects.exists()


def test_notices_go_with_their_reader_and_with_their_sender(members):
    one, other = members[:2]
    inbox.notify(one, INVITATION, about="a", sender=other)
    inbox.notify(other, INVITATION, about="a", sender=one)
    departure.delete_account(one)
    assert not Notice.objects.exists()


def test_no_two_kinds_share_a_tag():
    assert len(kinds()) == len(NoticeKind.__subclasses__())
