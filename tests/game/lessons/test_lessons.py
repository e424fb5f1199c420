"""Every lesson, with every choice that a learner could make, played through the engine."""

from functools import cache
from itertools import combinations
from pathlib import Path
from string import Formatter

import pytest
from django.utils import translation

from game import bots
from game.engine.bidding import NIL
from game.engine.cards import DECK
from game.engine.deal import Phase
from game.engine.views import deal_view
from game.lessons import catalogue, playing, scenes
from game.lessons.catalogue import LESSONS
from game.lessons.playing import LEARNER

each_lesson = pytest.mark.parametrize("name", LESSONS)

LONGEST_WORDS = 140  # Four lines on a small phone.
LEAST_MARGIN = 5  # in points: half a trick


def choices_at(deal):
    moves = deal.legal_moves(max(deal.to_move))
    return combinations(moves, deal.game.kitty_size if deal.phase is Phase.BURY else 1)


@cache
def branches(name):
    """Each question that right choices can lead to, with the reply to every legal choice."""
    lesson, found, reached = LESSONS[name], [], [None]
    for step in lesson.steps:
        starts, reached = [None] if step.deal else reached, []
        for question in (playing.ask(step, lesson.game, deal) for deal in starts):
            replies = {c: playing.reply(question, c) for c in choices_at(question.line[-1])}
            reached += [reply.end for reply in replies.values() if reply.answer.right]
            found.append((question, replies))
    return found


def worth(deal):
    """The points of the learner's side, or before the end one less for each unwanted trick."""
    side = deal.game.side_of(LEARNER)
    if deal.phase is Phase.DONE:
        return sum(deal.points[seat] for seat in side)
    is_nil = deal.bids[LEARNER] == NIL
    return -sum((winner in side) == is_nil for winner in deal.winners)


def test_every_file_is_in_a_chapter():
    files = Path(catalogue.__file__).with_name("data").iterdir()
    assert {file.name for file in files} == {f"{name}.lesson.toml" for name in LESSONS}


@each_lesson
def test_a_lesson_deals_a_whole_deck_and_asks_the_learner(name):
    for question, _ in branches(name):
        deal = question.line[-1]
        played = [card for _, card in deal.plays]
        assert sorted([*sum(deal.hands, ()), *played]) == sorted(DECK)
        assert deal_view(deal, LEARNER).legal


@each_lesson
def test_every_answer_can_be_given_and_a_wrong_one_shows_what_it_costs(name):
    for question, replies in branches(name):
        assert {reply.answer for reply in replies.values()} == set(question.step.answers)
        right = [worth(reply.end) for reply in replies.values() if reply.answer.right]
        wrong = [worth(reply.end) for reply in replies.values() if not reply.answer.right]
        assert right
        assert not wrong or max(wrong) < min(right), question.step.ask.en


@each_lesson
@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_words_are_short_and_mark_only_cards_in_sight(name, language):
    with translation.override(language):
        for question, replies in branches(name):
            given = {reply.answer: reply for reply in replies.values()}.values()
            for scene in (scenes.of_question(question), *map(scenes.of_reply, given)):
                deal = (scene.rest or scene.views)[-1].deal
                trick = [card for _, card in deal.trick or deal.last_trick]
                in_sight = {*deal.hand, *trick, *sum(deal.seen_hands.values(), ())}
                assert set(scene.mark) <= in_sight, scene.words
                assert 0 < len(scene.words) <= LONGEST_WORDS, scene.words


@each_lesson
def test_both_languages_tell_the_same_facts(name):
    def facts(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    for step in LESSONS[name].steps:
        for words in (step.ask, *(answer.say for answer in step.answers)):
            assert facts(words.en) == facts(words.tr), words.en


def shortfalls(deal, right, wrong):
    """How far the expert puts each wrong choice behind each right one, and the error of that."""
    view = deal_view(deal, LEARNER)
    if deal.phase is Phase.BURY:
        # One wrong card comes nearest to the right four.
        nearest = [choice for choice in wrong if set(choice) > set(right[0][1:])]
        burials = [tuple(move.card for move in choice) for choice in (*right, *nearest)]
        return bots.compare_burials(view, burials, seed=0, effort=8)[len(right) :]
    judged = {(each.move,): each for each in bots.appraise(view, seed=0, effort=4)}
    least = min(judged[choice].points for choice in right)
    return [(least - judged[choice].points, judged[choice].standard_error) for choice in wrong]


@pytest.mark.parametrize(
    "name",
    [n for n, it in LESSONS.items() if any(a.judgement for s in it.steps for a in s.answers)],
)
def test_the_expert_confirms_each_matter_of_judgement(name, expert_ready):
    margins = []
    for question, replies in branches(name):
        right = [choice for choice, reply in replies.items() if reply.answer.right]
        if wrong := [choice for choice, reply in replies.items() if reply.answer.judgement]:
            margins += shortfalls(question.line[-1], right, wrong)
    assert margins
    assert all(points > max(LEAST_MARGIN, 2 * error) for points, error in margins), margins
