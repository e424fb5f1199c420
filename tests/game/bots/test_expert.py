import itertools
import random
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from game import bots
from game.bots import Level
from game.bots.expert.encoding import CARD_NUMBERS, card_set
from game.bots.expert.imagination import WALKERS, Imagination
from game.bots.expert.race import Race
from game.engine.cards import DECK
from game.engine.deal import Phase
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.moves import PASS, Play
from game.engine.refusals import IllegalMoveError
from game.engine.views import Score, deal_view
from tests.support.bots import choice, random_play, view_to_move
from tests.support.deals import after_moves, new_deal

SEATS = range(4)

pytestmark = pytest.mark.usefixtures("expert_ready")


def filled_deal(game, *hands):
    given = [hand.split() for hand in (*hands, "", "", "")[:4]]
    rest = [card for card in DECK if not any(card in hand for hand in given)]
    random.Random(0).shuffle(rest)
    filled = (hand + [rest.pop() for _ in range(13 - len(hand))] for hand in given)
    return new_deal(game, list(map(" ".join, filled)))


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
def test_it_imagines_just_the_worlds_that_fit_and_each_as_often_as_it_is_likely(game, seed):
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
            hands[seat] = ()  # A world holds only what is hidden.
            possible.add(tuple(map(card_set, hands)))

    imagination = Imagination(view_to_move(deal), seed=0)
    worlds = imagination.likely_worlds(each=2000)
    assert set(map(tuple, worlds["hands"].tolist())) <= possible

    # Each world carries the chance of the others' moves in it, and must come up in proportion.
    worlds["chances"][:, seat] = 1
    keys = list(map(tuple, np.hstack([worlds["hands"], worlds["styles"]]).tolist()))
    chances = dict(zip(keys, worlds["chances"].prod(axis=1), strict=True))
    total = sum(chances.values())
    misplaced = (abs(n / len(keys) - chances[key] / total) for key, n in Counter(keys).items())
    assert sum(misplaced) / 2 < 0.1

    # With no move to make sense of, a single walker reaches them all, and each as often.
    imagination._history = imagination._history[:0]
    walked = imagination.likely_worlds(each=12_000)[::WALKERS]
    visits = Counter(map(tuple, walked["hands"].tolist()))
    assert visits == pytest.approx(dict.fromkeys(possible, len(walked) / len(possible)), rel=0.3)


def test_it_expects_the_declarer_to_be_long_in_trumps():
    deal = after_moves(new_deal(Ihaleli()), "bid 7", "pass", "pass", "pass", "trump D")
    deal = deal.apply(0, deal.legal_moves(0)[0])
    worlds = Imagination(view_to_move(deal), seed=0).likely_worlds(each=20)
    trumps = card_set(card for card in CARD_NUMBERS if card.endswith("D"))
    declarers, _, others, _ = np.bitwise_count(worlds["hands"] & trumps).mean(axis=0)
    assert declarers > others + 1.5


@pytest.mark.parametrize("blind", [False, True])
def test_it_expects_the_buried_cards_to_be_no_trumps_and_no_aces(blind):
    deal = new_deal(Gommeli(blind=blind))
    while not deal.plays:
        deal = deal.apply(deal.to_move[0], choice(deal, Level.MEDIUM))
    worlds = Imagination(view_to_move(deal), seed=0).likely_worlds(each=200)
    *held, buried = worlds["hands"].T
    precious = card_set(card for card in CARD_NUMBERS if card[0] == "A" or card[1] == deal.trump)
    assert np.bitwise_count(buried & precious).mean() < 0.3
    assert set(np.bitwise_count(buried)) == set(np.bitwise_count(worlds["kitty"])) == {4}
    may_be_kitty = held[deal.declarer] | card_set([deal.plays[0].card]) | (0 if blind else buried)
    assert not (worlds["kitty"] & ~may_be_kitty).any()


def test_a_race_drops_a_move_that_is_always_a_little_worse_but_keeps_a_close_one():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 30, 400)
    shuffled = rng.permutation(luck) - 0.1
    race = Race(ratings=np.zeros(3), prior_worlds=0, walkers=400)
    race.add_lap(np.array([luck, luck - 1, shuffled]))
    assert list(race.running) == [0, 2]
    assert race.points - luck.mean() == pytest.approx([0, -1, -0.1])
    errors = [race.gap_error(move) for move in range(3)]
    assert errors == pytest.approx([0, 0, (shuffled - luck).std(ddof=1) / 20])


def test_a_race_is_no_surer_for_worlds_that_a_walker_repeats():
    gaps, errors = np.random.default_rng(0).normal(-1, 10, 16), []
    for repeats in (1, 10):
        race = Race(ratings=np.zeros(2), prior_worlds=0, walkers=16)
        race.add_lap(np.tile([np.zeros(16), gaps], repeats))
        errors.append(race.gap_error(1))
    assert errors[0] > 0
    assert errors[1] == pytest.approx(errors[0])


def test_a_race_keeps_a_move_that_the_network_scorns_and_every_world_favours():
    race = Race(ratings=np.array([0.0, -30.0]), prior_worlds=60, walkers=16)
    race.add_lap(np.array([np.zeros(32), np.full(32, 10.0)]))
    assert list(race.running) == [0, 1]


def test_it_expects_no_lower_card_behind_one_that_lost_a_trick():
    deal = filled_deal(Ihaleli(), "AD", "9D", "TD")
    deal = after_moves(deal, "bid 5", "pass", "pass", "pass", "trump H", "play AD", "play 9D")
    worlds = Imagination(view_to_move(deal), seed=0, effort=9).likely_worlds(each=50)
    lower = card_set(f"{rank}D" for rank in "2345678")
    _, thrower, _, other = np.bitwise_count(worlds["hands"] & lower).mean(axis=0)
    assert thrower < other / 2


def test_it_expects_rivals_who_lead_the_match_to_keep_out_of_the_auction():
    deal = filled_deal(Ihaleli(partners=True), "QS 4S 2S AH KH JH 9H 8H AD 3D KC JC 8C")

    def rivals_contracts(score):
        [futures] = bots.foresee(deal_view(deal, 0, score=score), [[PASS]], seed=0)
        return sum(future.declarer in (1, 3) for future in futures)

    assert rivals_contracts(Score((0, 140, 0, 140), deals_left=0)) < 0.7 * rivals_contracts(None)
