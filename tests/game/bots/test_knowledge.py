"""What the network reads from the cards that the others chose."""

import numpy as np
import pytest

from game.bots.expert.encoding import card_set, story
from game.bots.expert.kernel.inference import retrace
from game.bots.expert.kernel.position import POSITION
from game.engine.cards import DECK, RANKS
from game.engine.games import KozMaca
from tests.support.bots import view_to_move
from tests.support.deals import after_moves, new_deal

pytestmark = pytest.mark.usefixtures("expert_ready")

HEARTS = "AH KH 5H", "9H 3H 8H", "2H 4H 6H", "QH JH TH 7H"


def likely_hearts(seat, bids, cards):
    rest = iter(card for card in DECK if card[1] != "H")
    hands = [[*own.split(), *(next(rest) for _ in range(13 - len(own.split())))] for own in HEARTS]
    deal = new_deal(KozMaca(), list(map(" ".join, hands)))
    calls, plays = (f"bid {bid}" for bid in bids), (f"play {rank}H" for rank in cards)
    position, moves = story(view_to_move(after_moves(deal, *calls, *plays)))
    retrace(position, moves, np.empty(len(moves), POSITION))
    return "".join(rank for rank in RANKS if position.likely[seat] & card_set([f"{rank}H"]))


@pytest.mark.parametrize(
    ("seat", "bids", "cards", "expected"),
    [
        pytest.param(1, "3333", "A9", "9TJQKA", id="a loser is the lowest"),
        pytest.param(1, "3333", "59", RANKS, id="an early taker tells nothing"),
        pytest.param(3, "3333", "582J", "2345678JQKA", id="the last seat takes cheaply"),
        pytest.param(1, "3330", "A9", RANKS, id="a nil gives reasons to play high"),
        pytest.param(1, "3333", "A927K3", "3456789TJQKA", id="a wrong guess is given up"),
    ],
)
def test_which_cards_a_seat_is_still_thought_to_hold(seat, bids, cards, expected):
    assert likely_hearts(seat, bids, cards) == "".join(expected)
