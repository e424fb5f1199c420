"""Positions in which any good player would agree. The answers are model-labelled.

No rule in a bot may be written for one of them.
"""

import random
from contextlib import suppress
from typing import NamedTuple

import pytest

from game import bots
from game.engine.cards import DECK
from game.engine.games import Game, Gommeli, Ihaleli, KozMaca
from game.engine.refusals import IllegalMoveError
from game.engine.views import Score, deal_view
from game.matches import advice
from tests.support.deals import after_moves, new_deal

pytestmark = pytest.mark.usefixtures("expert_ready")


class Position(NamedTuple):
    game: Game
    hands: str  # by seat, between bars; what is missing is dealt at random
    moves: str
    good: str
    kitty: str = ""
    score: Score | None = None

    def view(self):
        rng, moves = random.Random(0), filter(None, self.moves.split(", "))
        given = [hand.split() for hand in (self.hands + "|||").split("|")][: self.game.seats]
        rest = sorted(set(DECK).difference(*given, self.kitty.split()))
        moves = [f"play {move}" if move in DECK else move for move in moves]
        for _ in range(1000):
            stock = iter(rng.sample(rest, len(rest)))
            size = self.game.hand_size
            hands = [hand + [next(stock) for _ in range(size - len(hand))] for hand in given]
            deal = new_deal(self.game, list(map(" ".join, hands)), self.kitty or " ".join(stock))
            with suppress(IllegalMoveError):
                deal = after_moves(deal, *moves)
                return deal_view(deal, deal.chooser(deal.to_move[0]), score=self.score)
        raise AssertionError("no deal allows those moves")


IHALELI, ESLI_IHALELI, GOMMELI = Ihaleli(), Ihaleli(partners=True), Gommeli()
KOZ_MACA, ESLI_KOZ_MACA = KozMaca(), KozMaca(partners=True)
IN_HEARTS = "bid 5, pass, pass, pass, trump H"
PAIR_IN_HEARTS = "bid 8, pass, pass, pass, trump H"
THREE_IN_HEARTS = "bid 8, pass, pass, trump H"
THREES = "bid 3, bid 3, bid 3, bid 3"
TEN_OTHERS = "2S 6S 9S 3H 7H 9H 3C 6C 8C JC"
LONG_HEARTS = "AH KH QH 9H 6H 4H 2H AS 5S AC 7C 8D 4D"
FOUR_SURE = "AS KS QS JS KH 6H 3H 8D 5D 2D 9C 6C 3C"

POSITIONS = {
    "keeps a king under an ace": Position(
        IHALELI, f"AD|3D|4D|KD 8D 2D {TEN_OTHERS}", f"{IN_HEARTS}, AD, 3D, 4D", "2D"
    ),
    "wins as cheaply as it can": Position(
        IHALELI, f"5D|7D|9D|AD TD 2D {TEN_OTHERS}", f"{IN_HEARTS}, 5D, 7D, 9D", "TD"
    ),
    "ruffs low when last": Position(
        IHALELI, f"AD|3D|4D|AH 4S 2C {TEN_OTHERS}", f"{IN_HEARTS}, AD, 3D, 4D", "3H"
    ),
    "names length, not a bare ace and king": Position(
        IHALELI, "AS KS QH JH TH 8H 6H 3H 2H 9C 4C 7D 3D", "bid 5, pass, pass, pass", "trump H"
    ),
    "does not overbid a flat hand": Position(IHALELI, f"|KD 8D 2D {TEN_OTHERS}", "bid 6", "pass"),
    "does not crash its own honours": Position(
        ESLI_IHALELI,
        f"AD 6D 5D AH KH QH JH 4H AS 5S 4S 4C 2C|3D|KD 8D 2D {TEN_OTHERS}",
        f"{PAIR_IN_HEARTS}, AD, 3D",
        "2D",
    ),
    "keeps a king under its partner's ace": Position(
        ESLI_IHALELI, f"4D|AD|3D|KD 8D 2D {TEN_OTHERS}", f"{PAIR_IN_HEARTS}, 4D, AD, 3D", "2D"
    ),
    "leaves its partner the contract": Position(
        ESLI_IHALELI, f"||KD 8D 2D {TEN_OTHERS}", "bid 8, pass", "pass"
    ),
    "competes with eight tricks of its own": Position(
        ESLI_IHALELI, "|AH KH QH JH 9H 6H 4H AS KS AC 7C 8D 4D", "bid 8", "bid 9, bid 10"
    ),
    "buries small cards of side suits": Position(
        GOMMELI,
        f"{LONG_HEARTS} KS 3S 3C",
        THREE_IN_HEARTS,
        "bury 8D, bury 4D, bury 6D, bury 7C, bury 3C, bury 5C, bury 5S, bury 3S, bury 7S",
        kitty="7S 6D 5C 8H",
    ),
    "buries blind the same way": Position(
        Gommeli(blind=True),
        f"{LONG_HEARTS} KS 3S 3C",
        THREE_IN_HEARTS,
        "bury 8D, bury 4D, bury 7C, bury 3C, bury 5S, bury 3S",
    ),
    "passes sixteen poor cards": Position(GOMMELI, f"QD 8D 2D 4S 5H 2C {TEN_OTHERS}", "", "pass"),
    "wins cheaply as the last of three": Position(
        GOMMELI,
        f"5D|9D|AD TD 2D 4S 5H 2C {TEN_OTHERS}",
        f"{THREE_IN_HEARTS}, bury 3S, bury 5S, bury 4C, bury 5C, 5D, 9D",
        "TD",
        kitty="3S 5S 4C 5C",
    ),
    "bids its sure tricks": Position(KOZ_MACA, FOUR_SURE, "", "bid 4"),
    "bids no nil with the ace of trumps": Position(
        KozMaca(lowest_bid=1), "AS 2H 3H 5H 7H 2D 4D 6D 8D 2C 3C 5C 7C", "", "bid 1"
    ),
    "ducks once Yan batar's bid is made": Position(
        KozMaca(overtrick_limit=1, lowest_bid=1),
        "AC 7C 2S 3S 2H 4H 6H 8H AD 3D 2D 4D 5C|2C TC 9D|3C 8C JD|4C KC TD",
        "bid 1, bid 4, bid 4, bid 4, AC, 2C, 3C, 4C, 5C, TC, 8C, KC, TD",
        "2D, 3D, 4D",
    ),
    "does not lead low to a partner on nil": Position(
        ESLI_KOZ_MACA,
        "KH QH 7H 5H 3H AS KS 8S AD KD 9D AC TC",
        "bid 6, bid 3, bid 0, bid 3",
        "KH, QH, AS, KS, AD, KD, AC",
    ),
    "overtakes a partner on nil": Position(
        ESLI_KOZ_MACA,
        f"5D|9D|4D|KD 8D 2D {TEN_OTHERS}",
        "bid 3, bid 0, bid 3, bid 3, 5D, 9D, 4D",
        "KD",
    ),
    "keeps a king on a lost trick": Position(
        KOZ_MACA, f"AD|3D|4D|KD 8D 2D {TEN_OTHERS}", f"{THREES}, AD, 3D, 4D", "2D"
    ),
    "takes no risk when far ahead in the last deal": Position(
        KOZ_MACA,
        "AS KS QS JS AH KH 3H AD 5D 2D 9C 6C 3C",
        "",
        "bid 3, bid 4, bid 5, bid 6",  # Six fail once in 200 deals, and seven once in six.
        score=Score((200, 150, 140, 130), deals_left=0),
    ),
    "bids enough to catch up in the last deal": Position(
        KOZ_MACA, FOUR_SURE, "", "bid 5, bid 6", score=Score((100, 175, 0, 0), deals_left=0)
    ),
}


@pytest.mark.parametrize("position", POSITIONS.values(), ids=POSITIONS)
def test_the_expert_agrees(position):
    view = position.view()
    chosen = {str(bots.choose(view, bots.Level.EXPERT, seed)) for seed in range(3)}
    assert {move.removeprefix("play ") for move in chosen} <= set(position.good.split(", "))


@pytest.mark.parametrize(("rivals_total", "for_match"), [(175, True), (100, False)])
def test_advice_says_when_the_score_is_its_reason(rivals_total, for_match):
    score = Score((100, rivals_total, 0, 0), deals_left=0)
    view = Position(KOZ_MACA, FOUR_SURE, "", "", score=score).view()
    assert advice.is_for_match(view, advice.best_choice(view)) == for_match
