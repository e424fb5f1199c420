"""Bots' moves and hints. A bot thinks outside any transaction, and a table never waits long."""

import logging
import secrets
import threading
from functools import lru_cache, partial

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts import budget
from game import bots
from game.bots import Level
from game.engine.live.commands import BotMove
from game.engine.live.players import Control
from game.engine.moves import Move, parse_move
from game.engine.refusals import Reason
from game.engine.seats import Seat
from game.engine.timeouts import timeout_move
from game.engine.views import DealView
from game.matches.actions import play, shared_deals
from game.matches.clocks import schedule
from game.matches.coach import hints
from game.matches.models import Match
from game.matches.sql import read_matches
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.times import to_millis

logger = logging.getLogger(__name__)

# Half of a worker's threads never search, so an alarm does not queue up behind the bots.
search_slots = threading.BoundedSemaphore(settings.CELERY_WORKER_CONCURRENCY // 2)
WAIT_FOR_SLOT = 250  # ms
SECONDS_BETWEEN_REPEATS = 2  # of a hint


def move_bot(match_id: int, version: int, chosen: str | None = None) -> None:
    """A bot that is called before its pause is over chooses, and is called again with its choice.

    Every change wakes the bots anew, so a task for an older version has nothing to do.
    """
    found = read_matches([match_id])
    match = found[0] if found else None
    if match is None or match.version != version or not match.state.bots_to_move:
        return
    state, now = match.state, to_millis(timezone.now())
    is_late = now > state.bots_move_at + state.timing.bot_patience // 2
    if chosen:
        _submit(match, parse_move(chosen))
    elif known := _known_answer(match):
        _submit_after_pause(match, known)
    elif (level := _level(match)) is not Level.EXPERT:
        _submit_after_pause(match, _choose(match, level))
    elif not ready_the_expert() or is_late:  # Searching would only make the queue later.
        _submit_after_pause(match, _hasty_move(match))
    elif move := _search(match):
        _submit_after_pause(match, move)
    else:
        schedule.wake_bots(match, at=now + WAIT_FOR_SLOT)


def move_at_once(match: Match) -> None:
    """For the first bot that is to move."""
    _submit(match, _hasty_move(match))


def _hasty_move(match: Match) -> Move:
    """Only an answer that others will get is worth a search."""
    level = _level(match) if _shared_deals_id(match) else Level.MEDIUM
    if level is Level.EXPERT and not bots.is_ready():
        level = Level.MEDIUM
    return _known_answer(match) or _choose(match, level)


def ready_the_expert() -> bool:
    """False while it is not, and then it is got ready in the background."""
    if not (is_ready := bots.is_ready()):
        start_warming_up()
    return is_ready


@lru_cache
def start_warming_up() -> None:
    """Gets the expert ready in the background, once in a process."""

    def warm_up() -> None:
        try:
            bots.warm_up(settings.CACHE_DIR)
        except bots.NotReadyError as error:
            logger.error("Medium bots play for the expert, since %s", error)

    threading.Thread(target=warm_up, name="bots-warm-up", daemon=True).start()


def _is_stand_in(match: Match) -> bool:
    """Once every member has left, no seat is worth a search."""
    state = match.state
    return not state.members or state.players[state.bots_to_move[0]].control is not Control.BOT


def _level(match: Match) -> Level:
    return Level.MEDIUM if _is_stand_in(match) else Level(match.table.bot_level_in_force)


def _shared_deals_id(match: Match) -> int | None:
    """Where the answer of the bot that is to move is kept. A stand-in's is its own."""
    return None if _is_stand_in(match) else match.table.deals_id


def _known_answer(match: Match) -> Move | None:
    if deals_id := _shared_deals_id(match):
        return shared_deals.known_answer(deals_id, match.state, match.state.bots_to_move[0])
    return None


def _search(match: Match) -> Move | None:
    """None if every slot is taken."""
    with budget.if_free(search_slots) as is_free:
        return _choose(match, Level.EXPERT) if is_free else None


def _choose(match: Match, level: Level) -> Move:
    state, seat = match.state, match.state.bots_to_move[0]
    if deals_id := _shared_deals_id(match):
        return shared_deals.first_answer(deals_id, state, seat, partial(_think, match, level))
    return _think(match, level, state.deal_view(seat))


def _think(match: Match, level: Level, view: DealView) -> Move:
    """A bot's fault must not cost the match: medium moves for the expert, and then the clock."""
    try:
        # A seed made from the match would tie the bot's moves to the secret of the deal.
        move = bots.choose(view, level, seed=secrets.randbits(64))
    except Exception:
        logger.exception("Table %s: the %s bot failed", match.table_id, level.value)
    else:
        if str(move) in view.legal:
            return move
        logger.error("Table %s: the %s bot chose an illegal move", match.table_id, level.value)
    if level is Level.EXPERT:
        return _think(match, Level.MEDIUM, view)
    state = match.state
    assert state.match is not None
    return timeout_move(state.match.deal, state.seat_due_from(state.bots_to_move[0]))


def _submit_after_pause(match: Match, move: Move) -> None:
    if to_millis(timezone.now()) < match.state.bots_move_at:
        schedule.end_bots_pause(match, str(move))
    else:
        _submit(match, move)


def _submit(match: Match, move: Move) -> None:
    try:
        play.submit_to(match, BotMove(match.state.bots_to_move[0], match.state.step, move))
    except RefusedError as refusal:
        if refusal.reason is not Reason.STALE:  # The game may move on while a bot thinks.
            raise


# At a practice table, the expert says what it would do in the member's place.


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
    if not ready_the_expert():
        announce.hint_given(match, seat, None)
        return
    with budget.if_free(search_slots) as is_free:
        if not is_free:
            later = to_millis(timezone.now()) + WAIT_FOR_SLOT
            schedule.ask_for_hint(match_id, seat, step, at=later)
            return
        why = hints.hint(view)
    match.players.filter(seat=seat).update(took_hints=True)
    announce.hint_given(match, seat, why)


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
