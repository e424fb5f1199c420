"""What staff do about a ring."""

import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import StaffAction
from game.farming import actions as farming
from game.farming.models import Inspection
from game.moderation.models import Verdict
from game.tables.actions import departure
from ledger.leaderboards import Board
from ledger.models import Entry, Period, RatingChange, Tally
from tests.support.gold import (
    assert_books_balance,
    balances,
    establish,
    played_match,
    ratings,
    set_balance,
)
from tests.support.rings import reported_ring
from tests.support.tables import refused

PAIRS = {"mode": "ihaleli-partners", "points": (90, -130, 90, -130)}


@pytest.fixture
def ring(members, clock):
    """Regulars all. The last is the victim, whose partner threw three matches."""
    return reported_ring(establish(members), members[1:2], **PAIRS)


def on_the_board():
    return [row.member for row in Board.of_tallies("gold", Period.EVER.current()).page(1)[1]]


def test_the_victim_is_made_whole_and_the_cheats_keep_nothing(ring, members, moderator, clock):
    *cheats, victim = members
    entries = list(Entry.objects.order_by("pk").values())
    clock.jump(40 * 24 * 3600)  # The tallies to mend are those of the matches' week and month.
    farming.remedy(moderator, ring, cheats, "Şike")

    assert balances(members) == [2500, 2200, 2500, 2500]
    assert [value == 1500 for value in ratings(members, PAIRS["mode"])] == [True, False, True, True]
    assert set(Tally.objects.exclude(member=cheats[1]).values_list("gold", "wins")) == {(0, 0)}
    assert on_the_board() == [victim]
    assert list(Entry.objects.order_by("pk").values())[: len(entries)] == entries
    assert_books_balance()

    ring.report.refresh_from_db()
    assert ring.report.verdict == Verdict.WARN
    assert [member.sanctions.count() for member in members] == [1, 1, 1, 0]
    assert victim.notices.count() == 1
    assert sorted(StaffAction.objects.values_list("deed", flat=True)) == [
        *["off_boards"] * 3,
        *["reclaim"] * 2,
        "repay",
        *["warn"] * 3,
    ]


def test_doing_it_twice_changes_nothing(ring, members, moderator):
    def counts():
        return [model.objects.count() for model in (Entry, RatingChange, StaffAction)]

    farming.remedy(moderator, ring, members[:3], "Şike")
    once = counts()
    with refused("already_done"):
        farming.remedy(moderator, ring, members[:3], "Şike")
    farming.remedy(
        moderator, again := farming.investigate(moderator, members[:3]), members[:3], "Şike"
    )
    assert again != ring
    assert counts()[:2] == once[:2]


def test_the_site_pays_what_the_cheats_have_spent_or_taken_with_them(ring, members, moderator):
    set_balance(members[0], 100)
    departure.delete_account(members[2])
    farming.remedy(moderator, ring, members[:2], "Şike")
    assert balances([members[0], members[3]]) == [0, 2500]
    assert_books_balance()


def test_a_victim_is_repaid_when_every_cheat_is_gone(ring, members, moderator):
    for cheat in members[:3]:
        departure.delete_account(cheat)
    farming.remedy(moderator, type(ring).objects.get(), [], "Şike")
    assert balances(members[3:]) == [2500]


def test_a_moderator_does_not_repay_themselves(members, moderator, clock):
    ring = reported_ring([*members[:3], moderator], members[1:2], **PAIRS)
    with pytest.raises(PermissionDenied):
        farming.remedy(moderator, ring, members[:3], "Şike")


def test_a_member_stays_off_the_boards_until_staff_put_them_back(member, moderator, clock):
    farming.set_off_boards(moderator, member, "Şike", off=True)
    played_match([member])
    assert on_the_board() == []
    with refused("already_done"):
        farming.set_off_boards(moderator, member, "Şike", off=True)
    farming.set_off_boards(moderator, member, "Yanlışlık", off=False)
    assert on_the_board() == [member]


def test_staff_open_a_case_about_the_matches_that_some_accounts_shared(members, moderator, clock):
    played_match(members[:1])
    assert farming.investigate(moderator, members[:2]) is None
    shared = played_match(members)
    ring = farming.investigate(moderator, [members[3], members[0]])
    assert (ring.report.subject, {p.match for p in ring.players()}) == (members[0], {shared})
    assert Inspection.objects.get(done=False).player.member == members[3]
    assert farming.investigate(moderator, members) == ring
