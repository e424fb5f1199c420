import pytest

from game.engine.deal import Phase
from game.engine.games import Ihaleli, KozMaca
from game.engine.refusals import IllegalMoveError
from tests.support.deals import after_moves, legal, new_deal


def test_the_first_seat_opens_with_a_pass_or_5_to_13():
    deal = new_deal(Ihaleli())
    assert deal.to_move == (0,)
    assert legal(deal) == {"pass", *(f"bid {bid}" for bid in range(5, 14))}


@pytest.mark.parametrize(
    ("calls", "declarer", "contract"),
    [
        (["bid 5", "pass", "pass", "pass"], 0, 5),
        (["pass", "bid 13"], 1, 13),
        (["pass", "pass", "pass", "bid 5"], 3, 5),
        (["pass", "pass", "pass", "pass"], 0, 4),
        (["bid 5", "pass", "bid 6", "pass", "bid 7", "bid 9", "pass"], 2, 9),
    ],
)
def test_how_an_auction_ends(calls, declarer, contract):
    assert after_moves(new_deal(Ihaleli()), *calls[:-1]).phase is Phase.BID
    deal = after_moves(new_deal(Ihaleli()), *calls)
    assert (deal.phase, deal.declarer, deal.contract) == (Phase.TRUMP, declarer, contract)
    assert after_moves(deal, "trump C").to_move == (declarer,)


def test_a_seat_that_passed_is_skipped():
    deal = after_moves(new_deal(Ihaleli()), "pass", "bid 5", "bid 6", "pass")
    assert deal.to_move == (1,)


def test_sealed_bids_come_in_any_order_and_the_first_seat_leads():
    deal = new_deal(KozMaca())
    assert deal.to_move == (0, 1, 2, 3)
    assert legal(deal) == {"bid 0", *(f"bid {bid}" for bid in range(3, 14))}
    deal = after_moves(deal, (2, "bid 13"), (0, "bid 0"), (3, "bid 13"), (1, "bid 3"))
    assert (deal.phase, deal.bids, deal.to_move) == (Phase.PLAY, (0, 3, 13, 13), (0,))
    assert (deal.declarer, deal.contract, deal.trump) == (None, None, "S")


@pytest.mark.parametrize(
    ("game", "moves", "reason"),
    [
        (Ihaleli(), ["bid 4"], "bad_bid"),
        (Ihaleli(), ["bid 14"], "bad_bid"),
        (Ihaleli(), ["bid 7", "bid 7"], "bad_bid"),
        (Ihaleli(), [(1, "bid 4")], "not_your_turn"),
        (Ihaleli(), [(1, "trump S")], "wrong_phase"),
        (Ihaleli(), ["bid 13", (1, "trump S")], "not_your_turn"),
        (Ihaleli(), ["bid 13", "pass"], "wrong_phase"),
        (Ihaleli(), ["bid 13", "trump S", "surrender"], "wrong_phase"),
        (KozMaca(), ["pass"], "bad_bid"),
        (KozMaca(), ["bid 2"], "bad_bid"),
        (KozMaca(), [(2, "bid 3"), (2, "bid 4")], "not_your_turn"),
        (KozMaca(), ["surrender"], "wrong_phase"),
    ],
)
def test_refusals(game, moves, reason):
    deal = after_moves(new_deal(game), *moves[:-1])
    with pytest.raises(IllegalMoveError) as refusal:
        after_moves(deal, moves[-1])
    assert refusal.value.reason == reason
