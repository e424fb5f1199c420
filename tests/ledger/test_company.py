"""What a ring can gain, and what it cannot keep from honest members."""

import importlib
import itertools
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from ledger.actions import remedies, results
from ledger.actions.results import Finisher, Team
from ledger.leaderboards import Board
from ledger.models import Acquaintance, Period, Rating, RatingChange, Reputation, Tally
from tests.support.gold import establish

BOT = None
GOLD = {4: (185, 0, -100, -100), 3: (90, 0, -100), 2: (92, -100)}  # by the number of sides
pytestmark = pytest.mark.usefixtures("clock")
codes = map(str, itertools.count())


def play(*sides, scale=1):
    """In the order of their places. A side is a member, a bot or a pair."""
    teams = []
    for place, (side, gold) in enumerate(zip(sides, GOLD[len(sides)], strict=True), start=1):
        seats = side if isinstance(side, tuple) else (side,)
        finishers = [Finisher(m and m.pk, m is BOT, place == 1, gold * scale) for m in seats]
        teams.append(Team(place, finishers))
    results.record(next(codes), "any", teams)


def rating(member):
    return Rating.objects.get(member=member).value


def board_gold(member):
    return Tally.objects.get(member=member, period="ever").gold


def boards_of(member):
    boards = {
        "rating": Board.of_ratings("any"),
        "provisional": Board.of_ratings("any", provisional=True),
        **{score: Board.of_tallies(score, Period.EVER.current()) for score in ("gold", "wins")},
    }
    return {name for name, board in boards.items() if board.row_of(member)}


def is_established(member):
    return Reputation.objects.get(member=member).established


@pytest.mark.parametrize(
    "table",
    [
        lambda owner, a, b, c: (owner, a, b, c),
        lambda owner, a, b, c: (owner, a, b),
        lambda owner, a, b, c: ((owner, a), (b, c)),
        lambda owner, a, b, c: (owner, BOT, BOT, a),
        lambda owner, a, b, c: ((owner, BOT), (a, BOT)),
    ],
)
@pytest.mark.parametrize("fresh_accounts", [False, True])
def test_a_ring_lifts_its_owner_by_100_and_onto_the_rating_board_alone(
    members, new_member, table, fresh_accounts
):
    owner, *ring = members
    for _ in range(12):
        play(*table(owner, *ring))
        assert rating(owner) <= 1600
        ring = [new_member() for _ in ring] if fresh_accounts else ring
    assert rating(owner) == 1600
    assert boards_of(owner) == {"rating"}


def test_five_rated_matches_put_new_members_on_the_rating_board(members):
    for played in range(1, 6):
        play(*members)
        assert set(Rating.objects.values_list("matches", flat=True)) == {played}
        board = "rating" if played == 5 else "provisional"
        assert [boards_of(each) for each in members] == [{board}] * 4


def test_close_company_lowers_a_rating_by_100_at_most_unless_one_forfeits(members):
    loser, *friends = members
    for _ in range(4):
        play(*friends, loser)
    assert rating(loser) == 1400
    teams = [Team(1, [Finisher(friends[0].pk)]), Team(2, [Finisher(loser.pk, forfeited=True)])]
    results.record(next(codes), "any", teams)
    assert rating(loser) < 1400


def test_losing_to_the_ring_first_does_not_make_room_for_more(members, new_member):
    owner, *ring = members
    for _ in range(3):
        play(*ring, owner)
    while rating(owner) < 1500:
        play(owner, BOT, BOT, BOT)
    earned = rating(owner)
    for _ in range(15):
        play(owner, *(new_member() for _ in range(3)))
    assert rating(owner) == earned + 100


def test_a_partner_who_has_lowered_their_rating_is_worth_100_at_most(members):
    owner, lowered, other, fresh = members
    Rating.objects.create(member=lowered, game="any", mu=500)
    for _ in range(8):
        play((owner, lowered), (BOT, BOT))
        play((BOT, BOT), (owner, lowered))
        play((other, fresh), (BOT, BOT))
        play((BOT, BOT), (other, fresh))
    assert rating(other) < rating(owner) <= rating(other) + 100


def test_a_friend_who_mostly_plays_with_you_is_close_company_however_old(members):
    owner, *friends = members
    Reputation.objects.bulk_create(
        Reputation(member=each, matches=6, established=True) for each in friends
    )
    for _ in range(9):
        play(owner, *friends)
    assert Tally.objects.get(member=owner, period="ever").matches == 6


def test_a_newcomer_among_regulars_counts_at_once_and_spoils_nothing_for_them(members):
    newcomer, first, *others = members
    establish([first, *others])
    play(first, others[0], newcomer, others[1])
    assert boards_of(first) == {"provisional", "gold", "wins"}
    assert boards_of(newcomer) == {"provisional", "gold"}, "the wins board begins at one win"
    assert (rating(first), board_gold(newcomer)) == (1582, -100)
    assert board_gold(first) == 92  # The newcomer's half is left out.


def test_a_couple_counts_against_strangers(members):
    play(tuple(members[:2]), tuple(establish(members[2:])))
    assert [board_gold(each) for each in members[:2]] == [92, 92]


def test_gold_from_bots_counts_up_to_500_a_day_less_what_goes_back(member, time_machine):
    def gold_after(*sides):
        play(*sides, scale=2)
        return board_gold(member)

    win, loss = (member, BOT, BOT, BOT), (BOT, BOT, BOT, member)
    day = [gold_after(*sides) for sides in (win, win, loss, loss, win)]
    assert day == [370, 500, 500, 340, 500]
    time_machine.shift(timedelta(days=1))
    assert gold_after(*win) == 870


def test_accounts_that_meet_only_each_other_are_established_only_on_a_new_site(
    new_member, monkeypatch
):
    def meet_all(member, others):
        for other in others:
            play(member, other)
        return is_established(member)

    monkeypatch.setattr(results, "FOUNDERS", 4)
    founder, late, *strangers = (new_member() for _ in range(10))
    assert not meet_all(founder, strangers[:7])
    assert meet_all(founder, strangers[7:])
    regulars = establish([new_member() for _ in range(4)])
    assert not meet_all(late, strangers + regulars[:3])
    assert meet_all(late, regulars[3:])


def test_the_upgrade_counts_the_meetings_of_earlier_matches(members, new_member):
    def stored():
        return (
            set(Reputation.objects.values_list("member", "matches", "established")),
            set(Acquaintance.objects.values_list("member", "other", "matches")),
        )

    play(*members)
    for _ in range(3):
        play(*members[:2], new_member(), BOT)
    play(members[0], new_member(), new_member())
    kept = stored()
    assert [is_established(each) for each in members[:2]] == [True, False]
    Reputation.objects.all().delete()
    Acquaintance.objects.all().delete()
    migration = importlib.import_module("ledger.migrations.0005_reputations_from_history")
    migration.count_meetings(apps, SimpleNamespace(connection=connection))
    assert stored() == kept


def test_the_upgrade_counts_the_matches_among_close_company(members, new_member):
    def stored():
        return set(Rating.objects.values_list("member", "matches", "provisional"))

    for _ in range(3):
        play(*members)
    for _ in range(2):
        play(members[0], BOT, BOT, BOT)
    play(members[1], BOT, BOT, BOT)
    play(new_member(), BOT, BOT, BOT)
    fixed = RatingChange.objects.earliest("pk").match_code
    assert remedies.undo([remedies.Stake(fixed, members[3].pk, -100, won=False)], cheat_ids=[])
    right = stored()
    assert sorted(matches for _, matches, _ in right) == [1, 3, 3, 4, 5]
    Rating.objects.filter(member__in=members).update(matches=F("matches") - 3, provisional=True)
    migration = importlib.import_module("ledger.migrations.0008_every_rated_match_counts")
    migration.count_rated_matches(apps, SimpleNamespace(connection=connection))
    assert stored() == right
