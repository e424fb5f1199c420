import random

import pytest
from msgspec.structs import replace

from game.engine.deal import Phase
from game.engine.games import Ihaleli, KozMaca
from game.engine.match import SheetRow
from game.engine.refusals import IllegalMoveError
from game.engine.standings import places, prizes, standings
from tests.support.deals import after_moves, new_deal, new_match, played_out, random_hands


def ended(game, bids, tricks, **rest):
    winners = tuple(seat for seat, won in enumerate(tricks) for _ in range(won))
    if game.fixed_trump is None:
        rest["declarer"] = next(seat for seat, bid in enumerate(bids) if bid)
    return replace(new_deal(game), phase=Phase.DONE, bids=bids, winners=winners, **rest)


def final(game, stake, *deals):
    return standings(
        replace(new_match(game, len(deals), stake), sheet=tuple(map(SheetRow.of, deals)))
    )


@pytest.mark.parametrize(
    ("tricks", "points"),
    [
        ((8, 3, 2, 0), (80, 30, 20, -50)),
        ((7, 2, 2, 2), (70, 20, 20, 20)),
        ((6, 3, 2, 2), (-70, 30, 20, 20)),
        ((0, 13, 0, 0), (-70, 130, -50, -50)),
    ],
)
def test_a_contract_of_seven(tricks, points):
    assert ended(Ihaleli(), (7, None, None, None), tricks).points == points


def test_koz_maca_scores_the_bid_and_not_the_tricks():
    assert ended(KozMaca(), (4, 7, 0, 0), (6, 6, 0, 1)).points == (40, -70, 50, -50)


def test_a_surrender_sinks_the_seat_and_the_one_opposite():
    deal = ended(KozMaca(), (3, 3, 0, 4), (5, 3, 0, 1), surrendered_by=0)
    assert deal.points == (-30, 30, -50, -40)


def test_a_surrender_may_come_out_of_turn_and_ends_the_deal():
    match = after_moves(new_match(KozMaca(), length=3), *["bid 3"] * 4, (2, "surrender"))
    assert (match.deal.phase, len(match.sheet), match.finished) == (Phase.DONE, 1, False)
    with pytest.raises(IllegalMoveError, match="wrong_phase"):
        after_moves(match, (1, "leave"))


def test_for_gold_a_seat_surrenders_only_once():
    def surrender_twice(stake):
        moves = [*["bid 3"] * 4, (2, "surrender")]
        match = after_moves(new_match(KozMaca(), 2, stake), *moves)
        return after_moves(match.next_deal(random_hands(random.Random(1))), *moves)

    assert surrender_twice(stake=0).finished
    with pytest.raises(IllegalMoveError, match="already_surrendered"):
        surrender_twice(stake=100)


@pytest.mark.parametrize(
    ("partners", "points"), [(False, (0, 0, 30, 30)), (True, (0, -50, 30, 30))]
)
def test_leaving_wipes_the_deal_but_not_a_pairs_minus(partners, points):
    deal = ended(KozMaca(partners=partners), (3, 5, 3, 3), (4, 3, 3, 3), left=(0, 1))
    assert deal.points == points


def test_only_the_first_leaving_counts():
    match = played_out(after_moves(new_match(Ihaleli(), length=2), (1, "leave")))
    match = match.next_deal(random_hands(random.Random(1)))
    assert match.deal.dealer == 0
    first, second = played_out(after_moves(match, (1, "leave"))).sheet
    assert first.points[1] == 0
    assert second.points[1] != 0


def test_equal_totals_share_a_place():
    assert places((50, 50, 10, -20)) == (1, 1, 3, 4)


@pytest.mark.parametrize(
    ("placed", "won"),
    [
        ((1, 2, 3, 4), (285, 100, 0, 0)),
        ((1, 1, 3, 4), (192, 192, 0, 0)),
        ((1, 1, 1, 4), (128, 128, 128, 0)),
        ((1, 1, 1, 1), (96, 96, 96, 96)),
        ((1, 2, 2, 4), (285, 50, 50, 0)),
        ((1, 2, 2, 2), (285, 33, 33, 33)),
    ],
)
def test_prizes_at_a_table_of_100(placed, won):
    assert prizes(Ihaleli(), placed, 100) == won


def test_the_first_prize_is_rounded_down():
    assert prizes(Ihaleli(), (1, 2, 3, 4), 250) == (712, 250, 0, 0)


def test_forfeits_are_placed_last_by_points_and_win_nothing():
    first = ended(Ihaleli(), (7, None, None, None), (7, 3, 2, 1))
    second = ended(Ihaleli(), (5, None, None, None), (5, 4, 3, 1), left=(0, 1, 2))
    result = final(Ihaleli(), 100, first, second)
    assert (result.places, result.prizes) == ((2, 3, 4, 1), (0, 0, 0, 285))


def test_a_leaver_neither_rescues_nor_ruins_a_partner():
    game = KozMaca(partners=True)
    result = final(game, 100, ended(game, (3, 3, 7, 3), (3, 2, 7, 1), left=(0,)))
    assert result.totals == (70, -60, 70, -60)
    assert (result.places, result.prizes) == ((1, 3, 1, 3), (0, 0, 192, 0))


@pytest.mark.parametrize(
    ("partners", "stake", "placed"),
    [(False, 0, (1, 3, 2, 3)), (False, 100, (4, 2, 1, 2)), (True, 100, (3, 1, 3, 1))],
)
def test_for_gold_a_surrender_cannot_lock_in_a_lead(partners, stake, placed):
    game = KozMaca(partners=partners)
    lead = ended(game, (8, 9, 5, 9), (8, 0, 5, 0))
    surrender = ended(game, (3, 3, 3, 3), (0, 0, 0, 0), surrendered_by=0)
    assert final(game, stake, lead, surrender).places == placed
