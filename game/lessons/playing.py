"""Plays a lesson through the engine. Where a learner stands follows from their choices alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.bots import Level, choose
from game.engine.cards import Card, Suit, of_suit
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.moves import PASS, Bury, Call, Leave, Move, NameTrump, Play, Surrender
from game.engine.seats import Seat
from game.engine.timeouts import timeout_move
from game.engine.views import deal_view
from game.lessons.catalogue import Answer, Lesson, Step

LEARNER = 0  # the seat

Choice = Sequence[Move]  # one move, or all the cards of a burial


class Question(NamedTuple):
    step: Step
    line: list[Deal]  # each position that is shown, up to the one in question


class Reply(NamedTuple):
    answer: Answer
    line: list[Deal]  # after the choice, and after each move that follows it
    rest: list[Deal]  # after each trick that bots played, to the end of the deal

    @property
    def end(self) -> Deal:
        return (self.rest or self.line)[-1]


def ask(step: Step, game: Game, reached: Deal | None = None) -> Question:
    if not step.deal:
        assert reached, "a lesson begins with a deal"
        return Question(step, _scripted(reached, step.before))
    cards = [_cards(hand) for hand in step.deal.split()]
    dealt = Deal.begin(game, step.dealer, cards[: game.seats], *cards[game.seats :])
    line = _scripted(dealt, step.before)
    return Question(step, line[-1 - len(line[-1].trick) :])


def reply(question: Question, choice: Choice) -> Reply:
    """Raises IllegalMoveError, or ValueError for what is no choice."""
    deal = question.line[-1]
    if len(choice) != (deal.game.kitty_size if deal.phase is Phase.BURY else 1):
        raise ValueError("a choice is one move, or a whole burial")
    if any(isinstance(move, Leave | Surrender) for move in choice):
        raise ValueError("a lesson is left by its link")
    answer = next(each for each in question.step.answers if _answers(each, choice, deal))
    for move in choice:
        deal = _after(deal, move)
    line = _scripted(deal, answer.then)
    while (deal := line[-1]).trick and deal.chooser(_due(deal)) != LEARNER:
        line.append(_after(deal, _move(".", deal)))
    return Reply(answer, line, list(_played_by_bots(deal)) if answer.to_the_end else [])


def follow(lesson: Lesson, choices: Sequence[Choice]) -> tuple[Reply, Question | None]:
    """The reply to the last choice, and the question after it, if there is one.

    Raises as `reply` does, and ValueError unless every choice before the last was right.
    """
    question: Question | None = ask(lesson.steps[0], lesson.game)
    given = None
    for number, choice in enumerate(choices, 1):
        if question is None:
            raise ValueError("no question is open")
        given = reply(question, choice)
        goes_on = given.answer.right and number < len(lesson.steps)
        question = ask(lesson.steps[number], lesson.game, given.end) if goes_on else None
    if given is None:
        raise ValueError("nothing was chosen")
    return given, question


def _answers(answer: Answer, choice: Choice, deal: Deal) -> bool:
    listed = {_move(word, deal) for word in answer.choices.split()}
    return not listed or listed.issuperset(choice)


def _cards(hand: str) -> list[Card]:
    """From bridge's notation: the ranks in ♠ ♥ ♦ ♣, with a dot between suits."""
    suits = zip(Suit, hand.split("."), strict=True)
    return [Card(rank + suit) for suit, ranks in suits for rank in ranks]


def _move(word: str, deal: Deal) -> Move:
    """A dot is the smallest legal card, and in the play a suit is the highest card held in it."""
    seat = _due(deal)
    if word == ".":
        return timeout_move(deal, seat)
    if deal.phase is Phase.BID:
        return PASS if word == "pass" else Call(int(word))
    if deal.phase is Phase.TRUMP:
        return NameTrump(Suit(word))
    card = of_suit(deal.hands[seat], Suit(word))[0] if len(word) == 1 else Card(word)
    return Bury(card) if deal.phase is Phase.BURY else Play(card)


def _due(deal: Deal) -> Seat:
    """Sealed bids come from the last seat down, so the learner's is the last."""
    return max(deal.to_move)


def _after(deal: Deal, move: Move) -> Deal:
    return deal.apply(_due(deal), move)


def _scripted(deal: Deal, moves: str) -> list[Deal]:
    line = [deal]
    for word in moves.split():
        line.append(_after(line[-1], _move(word, line[-1])))
    return line


def _played_by_bots(deal: Deal) -> Iterator[Deal]:
    while deal.to_move:
        view = deal_view(deal, deal.chooser(_due(deal)))
        deal = _after(deal, choose(view, Level.MEDIUM, seed=0))
        if deal.winners and not deal.trick:
            yield deal
