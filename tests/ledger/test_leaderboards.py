import itertools
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import Sanction
from ledger import leaderboards
from ledger.actions import results
from ledger.actions.results import Finisher, Team
from ledger.leaderboards import Board
from ledger.models import Period, Rating, RatingChange, Tally


@pytest.fixture
def board(new_member, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 3)
    for gold in (50, 900, 50, -100, 50, 70, -100):
        Tally.objects.create(member=new_member(), period="ever", gold=gold)
    return Board.of_tallies("gold", Period.EVER.current())


def test_ties_share_a_rank_across_pages(board):
    pages = [[(row.rank, row.score) for row in board.page(number)[1]] for number in (1, 2, 3)]
    assert pages == [[(1, 900), (2, 70), (3, 50)], [(3, 50), (3, 50), (6, -100)], [(6, -100)]]


def test_ones_own_rank_is_the_listed_one(board, new_member):
    for number in (1, 2, 3):
        for row in board.page(number)[1]:
            assert board.row_of(row.member) == row
    assert board.row_of(new_member()) is None


@pytest.mark.parametrize(("asked", "given"), [("x", 1), (None, 1), ("9" * 30, 3)])
def test_a_page_that_is_not_there_gives_one_that_is(board, asked, given):
    assert board.page(asked)[0].number == given


def test_a_member_is_on_no_board_while_they_are_banned(board):
    first, second, third = (row.member for row in board.page(1)[1])
    day, now = timedelta(days=1), timezone.now()
    first.sanctions.create(kind=Sanction.Kind.BAN)
    second.sanctions.create(kind=Sanction.Kind.BAN, until=now + day)
    third.sanctions.create(kind=Sanction.Kind.BAN, until=now - day)
    third.sanctions.create(kind=Sanction.Kind.BAN, lifted_at=now)
    third.sanctions.create(kind=Sanction.Kind.MUTE)
    board = Board.of_tallies("gold", Period.EVER.current())
    assert (board.page(1)[1][0], board.size) == ((1, third, 50, 0), 5)
    assert board.row_of(first) is None


def win(member, code):
    winner, bot = Finisher(member.pk, won=True, gold=185), Finisher(None, is_bot=True)
    results.record(code, "ihaleli", [Team(1, [winner]), Team(2, [bot])])


@pytest.mark.parametrize("sides", [[[0], [1], [2], [3]], [[0], [1], [2]], [[0, 2], [1, 3]]])
def test_no_forfeit_raises_a_rating_however_many_forfeit(members, sides):
    """The weakest is placed first, where there is most to gain."""
    for number, member in enumerate(members):
        Rating.objects.create(member=member, game="any", mu=(mu := 1200 + 200 * number), value=mu)
    for quits in itertools.product((False, True), repeat=sum(map(len, sides))):
        teams = [
            Team(place, [Finisher(members[seat].pk, forfeited=quits[seat]) for seat in side])
            for place, side in enumerate(sides, start=1)
        ]
        results.record(str(quits), "any", teams)
        changes = RatingChange.objects.filter(match_code=str(quits)).order_by("rating__member")
        assert all(each.change <= 0 for each, left in zip(changes, quits, strict=True) if left)


@pytest.mark.parametrize(
    ("eve", "week", "month"),
    [
        ((2030, 6, 2), 1, 2),  # a Sunday
        ((2030, 7, 31), 2, 1),  # a Wednesday
        ((2030, 12, 31), 2, 1),  # in the first week of 2031
    ],
)
def test_weeks_and_months_turn_at_midnight_in_istanbul(member, time_machine, eve, week, month):
    for code, moment in {"before": (20, 59, 59), "after": (21, 0, 0)}.items():
        time_machine.move_to(datetime(*eve, *moment, tzinfo=UTC), tick=False)
        win(member, code)
    wins = [Board.of_tallies("wins", period.current()).row_of(member).score for period in Period]
    assert wins == [week, month, 2]


def test_a_rating_is_ranked_from_the_fifth_match_and_a_match_counts_once(member):
    def where():
        boards = [Board.of_ratings("ihaleli", provisional=apart) for apart in (True, False)]
        return [len(board.page(1)[1]) for board in boards]

    for code in "abcdd":
        win(member, code)
    assert where() == [1, 0]
    win(member, "e")
    assert where() == [0, 1]
    assert Board.of_tallies("gold", Period.EVER.current()).row_of(member).score == 5 * 185
