import itertools
import random
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from game.bots.expert.encoding import CARD_NUMBERS, card_set, story
from game.bots.expert.imagination import Imagination
from game.bots.expert.kernel.rules import make_moves
from game.bots.expert.kernel.worlds import deal_worlds
from game.bots.expert.race import Race
from game.engine.deal import Phase
from game.engine.games import Ihaleli, KozMaca
from game.engine.moves import Play
from game.engine.refusals import IllegalMoveError
from game.engine.seats import SEATS
from tests.support.bots import random_play, view_to_move
from tests.support.deals import after_moves, new_deal

pytestmark = pytest.mark.usefixtures("expert_ready")


def fits(hands, deal, start):
    """Whether the engine accepts the deal's cards as played, had the seats held `hands` now."""
    dealt = [(*hands[seat], *(card for by, card in deal.plays if by == seat)) for seat in SEATS]
    replayed = replace(start, hands=tuple(dealt))
    try:
        for seat, card in deal.plays:
            replayed = replayed.apply(seat, Play(card))
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize("game", [Ihaleli(), KozMaca()], ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_it_imagines_just_the_worlds_that_fit_and_each_as_often(game, seed):
    playing = [deal for deal in random_play(game, random.Random(seed)) if deal.phase is Phase.PLAY]
    deal = playing[44]
    seat = deal.to_move[0]
    others = [other for other in SEATS if other != seat]
    hidden = [card for other in others for card in deal.hands[other]]
    possible = set()
    for order in set(itertools.permutations(others * 2)):
        hands = [[c for c, by in zip(hidden, order, strict=True) if by == s] for s in SEATS]
        hands[seat] = deal.hands[seat]
        if fits(hands, deal, start=playing[0]):
            possible.add(tuple(map(card_set, hands)))

    position, moves = story(view_to_move(deal))
    make_moves(position, moves)
    worlds, weights = np.empty((30_000, 4), np.int64), np.empty(30_000)
    deal_worlds(position, np.random.default_rng(0).random((30_000, 6)), worlds, weights)
    shares = Counter()
    for world, weight in zip(worlds.tolist(), weights / weights.sum(), strict=True):
        shares[tuple(world)] += weight
    assert shares == pytest.approx(dict.fromkeys(possible, 1 / len(possible)), rel=0.25)


def test_it_expects_the_declarer_to_be_long_in_trumps():
    deal = after_moves(new_deal(Ihaleli()), "bid 7", "pass", "pass", "pass", "trump D")
    deal = deal.apply(0, deal.legal_moves(0)[0])
    worlds, weights = Imagination(view_to_move(deal), seed=0).likely_worlds(200, out_of=2000)
    trumps = card_set(card for card in CARD_NUMBERS if card.endswith("D"))
    declarers, _, others, _ = weights @ np.bitwise_count(worlds & trumps) / weights.sum()
    assert declarers > others + 1.5


def test_a_race_drops_a_move_that_is_always_a_little_worse_but_keeps_a_close_one():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 30, 400)
    shuffled = rng.permutation(luck) - 0.1
    race = Race(ratings=np.zeros(3), prior_worlds=0)
    race.add_lap(np.array([luck, luck - 1, shuffled]), weights=np.ones(400))
    assert list(race.running) == [0, 2]
    assert race.points - luck.mean() == pytest.approx([0, -1, -0.1])
    errors = [race.gap_error(move) for move in range(3)]
    assert errors == pytest.approx([0, 0, (shuffled - luck).std() / 20])
