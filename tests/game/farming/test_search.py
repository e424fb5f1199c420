"""Which patterns of thrown matches are reported."""

import pytest

from game.farming import actions as farming
from game.farming.models import Inspection, Ring, Screening, Way
from game.farming.patterns import patterns_of
from game.farming.tasks import search_for_rings
from game.matches.models import Match
from game.moderation.actions import verdicts
from game.moderation.models import Report, Verdict
from game.tables.actions import departure
from game.tables.models import Kind
from tests.support.gold import balances, establish, played_match
from tests.support.rings import reported_ring, thrown_match

pytestmark = pytest.mark.usefixtures("clock")


def suspects(ring):
    return {player.member for player in ring.suspects.all()}


@pytest.mark.parametrize("kind", [Kind.PUBLIC, Kind.PRIVATE])
def test_the_third_thrown_win_makes_one_report_which_grows_and_punishes_nobody(members, kind):
    counts = []
    for _ in range(5):
        thrown_match(members, members[1:], kind=kind)
        counts.append(Report.objects.count())
    ring = Ring.objects.get()
    assert counts == [0, 0, 1, 1, 1]
    assert (ring.report.subject, suspects(ring)) == (members[0], set(members))
    assert ring.summary() == {"matches": 5, "accounts": 4, "gold": 5 * 185}
    assert balances(members[:1]) == [2500 + 5 * 185]
    assert not members[0].sanctions.exists()


def test_two_winners_of_one_ring_share_a_report_and_the_victim_is_no_suspect(members):
    ring = reported_ring(members, members[1:2], mode="ihaleli-partners", points=(90, -130) * 2)
    assert (Report.objects.count(), suspects(ring)) == (1, set(members[:3]))


def test_a_win_that_the_expert_passed_is_part_of_the_case(members):
    for throwers in ([], members[1:], members[1:], members[1:]):
        thrown_match(members, throwers)
    assert Ring.objects.get().summary()["matches"] == 4


def test_fresh_accounts_do_not_hide_a_ring_by_being_deleted(new_member):
    owner = new_member()
    for _ in range(3):
        thrown_match([owner, account := new_member()], [account])
        departure.delete_account(account)
    assert Report.objects.get().subject == owner


def test_thrown_matches_far_apart_are_no_ring(members):
    for throwers in [members[1:], [], []] * 3:
        thrown_match(members, throwers)
    assert not Report.objects.exists()


def test_nobody_answers_for_regulars_who_throw_a_match_at_their_table(new_member):
    winner = new_member()
    for _ in range(4):
        thrown_match([winner, *(others := establish([new_member()]))], others)
    assert not Report.objects.exists()


@pytest.mark.parametrize(("leavers", "reports"), [(1, 0), (3, 1)])
def test_strangers_may_leave_but_not_all_of_them(new_member, leavers, reports):
    winner = new_member()
    for _ in range(3):
        others = [new_member() for _ in range(3)]
        thrown_match([winner, *others], others[:leavers], Way.LEFT)
    assert Report.objects.count() == reports


@pytest.mark.parametrize(("leavers", "reports"), [((1, 2, 3), 0), ((1, 1, 1), 1)])
def test_friends_may_be_called_away_but_not_the_same_one_each_time(members, leavers, reports):
    for seat in leavers:
        thrown_match(members, [members[seat]], Way.LEFT)
    assert Report.objects.count() == reports


@pytest.mark.parametrize(
    ("seats", "against_chance", "reports"),
    [
        pytest.param((1, 1, 1), (1.2, -1), 0, id="a beginner"),
        pytest.param((1, 1, 1), (1.6, -1), 1, id="one account"),
        pytest.param((1, 2, 3), (2.5, -1), 0, id="a bad night each"),
        pytest.param((1, 2, 3), (1.2, 0.8), 1, id="all of them a little"),
    ],
)
def test_bad_cards_are_added_up_by_account_and_over_all(members, seats, against_chance, reports):
    for seat in seats:
        thrown_match(members, [members[seat]], Way.CARDS, against_chance)
    assert Report.objects.count() == reports


def test_honest_matches_in_between_do_not_hide_a_ring(members, new_member):
    for _ in range(3):
        for _ in range(2):
            thrown_match([members[0], new_member()], [])
        thrown_match(members, members[1:])
    assert suspects(Ring.objects.get()) == set(members)


def test_a_match_waits_for_a_seat_that_the_expert_has_yet_to_look_at(members):
    for _ in range(2):
        thrown_match(members, members[1:])
    players = list(played_match(members).players.order_by("place"))
    farming.ask_expert(players[1:])
    assert [each.unexamined() for each in patterns_of(players[0])] == [players[1:]] * 2


def test_a_dismissal_clears_those_friends_and_nobody_else(members, new_member, moderator):
    verdicts.judge(moderator, reported_ring(members, members[1:]).report, Verdict.DISMISS, "")
    reported_ring(members, members[1:])
    assert Report.objects.count() == 1
    reported_ring([members[0], other := new_member()], [other])
    assert Report.objects.count() == 2


def test_after_a_warning_it_takes_three_new_matches(members, moderator):
    verdicts.judge(moderator, reported_ring(members, members[1:]).report, Verdict.WARN, "Stop")
    counts = []
    for _ in range(3):
        thrown_match(members, members[1:])
        counts.append(Report.objects.count())
    assert counts == [1, 1, 2]


def test_settling_only_queues_a_match_and_only_one_for_gold_between_members(members):
    played_match(members, stake=0)
    played_match(members[:1])
    match = played_match(members)
    assert [each.match for each in Screening.objects.all()] == [match]
    search_for_rings()
    assert (Screening.objects.count(), Inspection.objects.count()) == (0, 0)


def test_a_match_that_cannot_be_read_holds_up_no_other(members, expert_ready, caplog):
    for _ in range(3):
        played_match(members)
    Match.objects.update(result_json="{}")
    while farming.advance():
        pass
    assert "The search for rings failed" in caplog.text
    assert (Screening.objects.count(), Report.objects.count()) == (0, 0)
