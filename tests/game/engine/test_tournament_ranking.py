from fractions import Fraction

from game.engine.tournament.ranking import Score, rank


def ranked(rounds, teams=4, same_cards=False):
    return rank(range(teams), rounds, same_cards=same_cards)


def test_points_add_up_then_wins_decide_and_equals_share_a_rank():
    first = [((0, 1, 2, 3), Score(((50, 10, 30, 30), (10, 0, 0, 0)), won=(0,)))]
    second = [((3, 2, 1, 0), Score(((10, 10, 30, -20),), won=(2,)))]
    lines = [(each.team, each.rank, each.points, each.wins) for each in ranked([first, second])]
    assert lines == [(0, 1, 40, 1), (1, 1, 40, 1), (2, 3, 40, 0), (3, 3, 40, 0)]


def test_whoever_missed_fewer_rounds_is_ahead_whatever_the_points():
    first = [((0, 1, 2, None), Score(((-70, 90, 10, 20),), missed=(1, 3)))]
    second = [((0, 1, 2, 3), Score(((-50, 0, 0, 130),), won=(3,)))]
    lines = [(each.team, each.missed, each.by_round) for each in ranked([first, second])]
    assert lines == [(2, 0, [10, 0]), (0, 0, [-70, -50]), (3, 1, [None, 130]), (1, 1, [90, 0])]


def test_a_fixed_pair_is_counted_once_and_misses_a_round_together():
    tables = [((0, 1, 0, 1), Score(((90, 40, 90, 40),), won=(0,), missed=(2,)))]
    lines = [(each.team, each.points, each.wins, each.missed) for each in ranked([tables], 2)]
    assert lines == [(1, 40, 0, 0), (0, 90, 0, 1)]


def test_with_the_same_cards_a_poor_hand_played_well_wins():
    tables = [
        ((0, 1, None), Score(((100, 10, 0), (90, 20, 0)))),
        ((2, 3, None), Score(((110, -70, 0), (90, -70, 0)))),
        ((None, None, None), Score(((120, -70, 0), (80, 10, 0)))),
    ]
    lines = [(each.team, each.share) for each in ranked([tables], same_cards=True)]
    assert lines == [(1, 1), (2, Fraction(5, 8)), (0, Fraction(3, 8)), (3, Fraction(1, 8))]


def test_a_deal_that_no_other_table_played_counts_half():
    tables = [((0, None, None), Score(((100, 10, 0),))), ((1, None, None), Score())]
    assert ranked([tables], 2, same_cards=True)[0].share == Fraction(1, 2)


def test_running_totals_become_each_deals_points():
    assert Score.so_far([(10, -50), (30, -20)]).points == ((10, -50), (20, 30))


def test_one_who_played_no_round_has_no_rank_and_comes_last():
    tables = [((0, 1, 2, 1), Score(((90, -70, 10, -70),), missed=(0, 3)))]
    lines = [(each.team, each.rank) for each in ranked([tables])]
    assert lines == [(2, 1), (1, 2), (0, None), (3, None)]
