"""What a lesson's page is sent: the table as the learner sees it, and the teacher's words."""

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from accounts.avatars import avatar_url
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.live.clock import Timing
from game.engine.live.state import LiveMatch
from game.engine.live.views import MatchView, match_view
from game.engine.match import PRACTICE_LENGTH, MatchState, SheetRow, Terms
from game.engine.shuffle import NO_SALT
from game.lessons.catalogue import Answer, Step, Words
from game.lessons.playing import LEARNER, Question, Reply
from game.refusals import RULE_MESSAGES
from game.wording.names import BOT_NAMES
from ledger.templatetags.numbers import signed


class Scene(Struct):
    views: list[MatchView]  # to show one after another
    rest: list[MatchView]  # likewise, but a whole trick at a time
    words: str
    mark: list[str]  # the cards that the words speak of


def of_question(question: Question) -> Scene:
    step = question.step
    return _scene(question.line, [], step, step.ask)


def of_reply(reply: Reply) -> Scene:
    return _scene(reply.line, reply.rest, reply.answer, reply.answer.say)


def setup(game: Game) -> dict[str, object]:
    """As much of a table's setup as the parts that a lesson draws with need."""
    others = [None] * (game.seats - 1)
    label = {"names": [_("Learner"), *others], "avatars": [avatar_url("tea"), *others]}
    return {
        "kind": "lesson",
        "frames": [{"seat": LEARNER, "table": {"seats": [], "match": label}}],
        "botNames": BOT_NAMES,
        "reasons": RULE_MESSAGES,
    }


def _scene(line: list[Deal], rest: list[Deal], about: Step | Answer, words: Words) -> Scene:
    end = (rest or line)[-1]
    facts = {
        "right": BOT_NAMES[end.game.after(LEARNER)],
        "across": BOT_NAMES[end.game.opposite(LEARNER)],
        "left": BOT_NAMES[end.game.after(LEARNER, -1)],
        "tricks": end.tricks_won[LEARNER],
    }
    if end.phase is Phase.DONE:
        facts["points"] = signed(end.points[LEARNER])
    said = str(words).format_map(facts)
    return Scene(list(map(_view, line)), list(map(_view, rest)), said, about.mark.split())


def _view(deal: Deal) -> MatchView:
    """Of a match of this one deal, against bots and without a clock."""
    game = deal.game
    terms, bots = Terms(game, PRACTICE_LENGTH), set(game.every_seat) - {LEARNER}
    sheet = (SheetRow.of(deal),) if deal.phase is Phase.DONE else ()
    waiting = LiveMatch.begin(terms, Timing(turn=0), secrets=(), bots=bots, now=0)
    match = MatchState(terms, deal, sheet=sheet)
    live = replace(waiting, match=match, salts=(NO_SALT,) * game.seats, untimed=True)
    view = match_view(live, LEARNER, now=0)
    assert view.deal is not None
    return replace(view, deal=replace(view.deal, can_claim=False))
