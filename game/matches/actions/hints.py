"""At a practice table, the expert says what it would do in the member's place."""

from django.core.cache import cache
from django.utils import timezone

from accounts import budget
from game import bots
from game.engine.moves import Bury
from game.engine.refusals import Reason
from game.engine.seats import Seat
from game.engine.views import DealView
from game.matches import advice
from game.matches.actions import bot_moves
from game.matches.advice import Burial, Choice
from game.matches.clocks import schedule
from game.matches.models import Match
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.times import to_millis

SECONDS_BETWEEN_REPEATS = 2


def request_hint(match_id: int, seat: Seat, step: str) -> None:
    """Repeats share one answer, which goes to all of the member's sockets."""
    _view_at(Match.objects.select_related("table").get(pk=match_id), seat, step)
    if cache.add(f"hint:{match_id}:{seat}:{step}", True, SECONDS_BETWEEN_REPEATS):
        schedule.ask_for_hint(match_id, seat, step, at=to_millis(timezone.now()))


def give_hint(match_id: int, seat: Seat, step: str) -> None:
    """It searches as a bot does, in one of the bots' slots."""
    match = Match.objects.select_related("table").get(pk=match_id)
    try:
        view = _view_at(match, seat, step)
    except RefusedError:
        return  # The member has moved without it.
    if not bot_moves.ready_the_expert():
        announce.hint_given(match, seat, [])
        return
    with budget.if_free(bot_moves.search_slots) as is_free:
        if not is_free:
            later = to_millis(timezone.now()) + bot_moves.WAIT_FOR_SLOT
            schedule.ask_for_hint(match_id, seat, step, at=later)
            return
        choice = advice.best_choice(view)
        for_match = advice.is_for_match(view, choice)
    match.players.filter(seat=seat).update(took_hints=True)
    announce.hint_given(match, seat, _moves(choice), for_match=for_match)


def _moves(choice: Choice) -> list[str]:
    """A burial is picked whole before its first card is sent, so it is advised whole."""
    moves = map(Bury, choice.cards) if isinstance(choice, Burial) else [choice]
    return list(map(str, moves))


def _view_at(match: Match, seat: Seat, step: str) -> DealView:
    state = match.state
    if not match.table.gives_hints:
        raise RefusedError(TableReason.PRACTICE_ONLY)
    if not bots.can_appraise(match.table.game):
        raise RefusedError(TableReason.NO_EXPERT)
    if match.due_at is None:
        raise RefusedError(TableReason.MATCH_OVER)
    if step != state.step:
        raise RefusedError(Reason.STALE)
    if seat not in state.to_choose or state.players[seat].is_bot:
        raise RefusedError(Reason.NOT_YOUR_TURN)
    return state.deal_view(seat)
