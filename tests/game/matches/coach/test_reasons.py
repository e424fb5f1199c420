"""No test here pins which move the expert prefers, unless the choice is plain."""

import random
import re
from itertools import permutations
from statistics import fmean

import pytest
from django.utils import translation
from msgspec.structs import replace

from game import bots
from game.engine.cards import DECK, Suit
from game.engine.deal import Deal, Phase
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.moves import Play, parse_move
from game.engine.refusals import IllegalMoveError
from game.engine.views import Score, deal_view
from game.matches import advice
from game.matches.advice import Burial
from game.matches.coach import explanation
from game.matches.coach.explanation import explain
from game.matches.coach.hints import hint
from game.matches.coach.why import Kind, Measure
from game.wording.coach import advised_name, words
from game.wording.reasons import SENTENCES
from tests.support.bots import view_to_move
from tests.support.deals import after_moves, new_deal, random_cards
from tests.support.facts import STATED, Facts

pytestmark = pytest.mark.usefixtures("expert_ready")

NAMES = ["Ada", "Helva", "Ayran", "Salep"]
GAMES = [
    Ihaleli(),
    Ihaleli(partners=True),
    Ihaleli(partners=True, open_hand=False, break_trumps=False),
    Gommeli(),
    Gommeli(blind=True),
    KozMaca(),
    KozMaca(partners=True),
    KozMaca(partners=True, strict=True, overtrick_limit=2, open_bids=True),
]
DEALS = 1  # of each game


@pytest.fixture
def few_worlds(monkeypatch):
    """A fact must hold whatever the search finds, and noise brings out the rarer reasons."""
    monkeypatch.setattr("game.bots.expert.foresight.WORLDS_OF_EACH_WALKER", 1)
    monkeypatch.setattr(explanation, "SEARCHES", 1)


def turns(game, rng):
    """Each position of a deal between easy bots, with the moves so far. Some bid nil."""
    deal, moves = Deal.begin(game, rng.randrange(game.seats), *random_cards(game, rng)), []
    while deal.to_move:
        yield deal, moves
        view = view_to_move(deal)
        is_nil = "bid 0" in view.legal and rng.random() < 0.25
        move = parse_move("bid 0") if is_nil else bots.choose(view, bots.Level.EASY, 0)
        moves = [*moves, (deal.to_move[0], move)]
        deal = deal.apply(*moves[-1])


def two_choices(view, rng):
    if view.phase is Phase.BURY:
        return [Burial.of(rng.sample(view.hand, view.to_bury)) for _ in range(2)]
    legal = view.legal[:4] if view.phase is Phase.BID else view.legal
    return list(map(parse_move, rng.sample(legal, 2)))


def said(why, view, language="en"):
    with translation.override(language):
        return words(why, view, NAMES)


def test_every_kind_has_a_sentence_and_its_statements():
    assert set(SENTENCES) == set(STATED) == set(Kind)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_each_stated_fact_holds_in_the_position(game, few_worlds):
    rng, kinds = random.Random(repr(game)), set()
    for deal, _ in (turn for _ in range(DEALS) for turn in turns(game, rng)):
        view = view_to_move(deal)
        if len(view.legal) == 1:
            whys = [hint(view)]
        else:
            whys = [explain(view, *pair) for pair in permutations(two_choices(view, rng))]
        for why in whys:
            assert not Facts(deal, view, why).false_statements(), (why, deal)
            for language in "en", "tr":
                assert "None" not in "".join(said(why, view, language)[:2]), why
            assert all(set(count.cards) <= set(view.hand) for count in why.counts)
            kinds.add(why.reason.kind)
    assert len(kinds) >= 5


def swapped(start, moves, hidden, rng):
    """The deal if two unplayed cards of hidden hands had changed places, where its play allows."""
    played = {getattr(move, "card", None) for _, move in moves}
    for _ in range(50):
        one, other = (
            rng.choice([card for card in start.hands[seat] if card not in played] or [None])
            for seat in rng.sample(hidden, 2)
        )
        swap = {one: other, other: one} if one and other else {}
        hands = [[swap.get(card, card) for card in hand] for hand in start.hands]
        deal = Deal.begin(start.game, start.dealer, hands, start.kitty)
        try:
            for move in moves:
                deal = deal.apply(*move)
        except IllegalMoveError:
            continue
        if swap:
            return deal
    pytest.fail("No two cards could change places.")


@pytest.mark.parametrize("game", GAMES[::2], ids=repr)
def test_no_word_changes_when_hidden_cards_are_swapped(game, few_worlds):
    rng = random.Random(repr(game))
    (start, _), *later = turns(game, rng)
    open_turns = [(deal, moves) for deal, moves in later if len(view_to_move(deal).legal) > 1]
    for deal, moves in open_turns[:18:3]:
        view = view_to_move(deal)
        hidden = [seat for seat in game.every_seat if seat not in (view.seat, *view.seen_hands)]
        other = swapped(start, moves, hidden, rng)
        assert other.hands != deal.hands
        seen = deal_view(other, view.seat)
        assert said(hint(seen), seen) == said(hint(view), view)


def in_play(game, hand, *moves):
    """Seat 0 has the hand, and the others the rest of the deck in turn."""
    rest = [card for card in DECK if card not in hand.split()]
    others = [" ".join(sorted(rest)[seat::3]) for seat in range(3)]
    return view_to_move(after_moves(new_deal(game, [hand, *others]), *moves))


LONG_HEARTS = "AH KH QH JH 9H 5H KS 4S 3S AD 7C 6C 2C"
DECLARING = ("bid 7", "pass", "pass", "pass", "trump H")


def test_a_king_that_is_led_under_the_ace_is_explained_in_both_languages():
    view = in_play(Ihaleli(), LONG_HEARTS, *DECLARING)
    why = explain(view, Play("3S"), Play("KS"))
    english, turkish = said(why, view), said(why, view, "tr")
    assert english.sentence.startswith("The Ace of Spades is still out and can take your King of")
    assert turkish.sentence.startswith("Maça As daha çıkmadı")
    assert english.cards == ("AS", "KS")
    assert re.search(r": \S+ with the 3 of Spades, \S+ with the King of Spades\.$", english.effect)


def test_the_figures_are_those_of_the_playouts():
    view = in_play(Ihaleli(), LONG_HEARTS, "bid 8", *DECLARING[1:])
    lines = [[Play("3S")], [Play("KS")]]
    searches = [bots.foresee(view, lines, seed) for seed in advice.fresh_seeds(view)[:2]]
    tricks = [[f.tricks_won[0] for each in searches for f in each[line]] for line in (0, 1)]
    effect = explain(view, Play("3S"), Play("KS")).effect
    assert (effect.measure, effect.seat) == (Measure.BID, 0)
    chances = [100 * fmean(won >= 8 for won in each) for each in tricks]
    assert [effect.better, effect.worse] == pytest.approx(chances, abs=0.51)


def test_a_bid_names_its_suit_and_counts_each_suit_as_trump():
    view = in_play(Ihaleli(), LONG_HEARTS)
    why = hint(view)
    best, *others = why.counts
    assert {count.suit for count in why.counts} == set(Suit)
    assert (best.suit, set(best.cards) >= {"AH", "KH", "QH", "JH", "AD"}) == ("H", True)
    assert 7 < best.tricks < 9
    assert others[0].tricks < best.tricks - 1
    assert said(why, view).sentence.startswith("With hearts as trump you can expect about")
    with translation.override("en"):
        assert advised_name(why, view).endswith(" in hearts")


@pytest.mark.parametrize(
    ("score", "kind"),
    [
        (Score((0, 0, 0, 0), deals_left=0), Kind.LEAD_LOW),  # a match of one deal
        (Score((10, 50, 20, 0), deals_left=0), Kind.BEHIND_IN_MATCH),
        (Score((60, 50, 20, 0), deals_left=1), Kind.AHEAD_IN_MATCH),
        (Score((0, 0, 0, 0), deals_left=2), Kind.LEVEL_IN_MATCH),
    ],
)
def test_only_a_longer_match_is_played_to_the_score(score, kind):
    view = replace(in_play(Ihaleli(), LONG_HEARTS, *DECLARING), score=score)
    why = explain(view, Play("3S"), Play("KS"), for_match=True)
    assert why.reason.kind is kind
    assert (advice.with_score_that_matters(view).score is None) == (kind is Kind.LEAD_LOW)
    if why.is_for_match:
        assert (why.reason.seat, why.reason.count) == (1, abs(score.totals[0] - score.totals[1]))
