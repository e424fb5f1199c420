"""The same cards for several matches, and the same answers from their bots."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts import budget
from game import bots
from game.engine.games import Game
from game.engine.live.autoplay import play_on
from game.engine.live.clock import Timing
from game.engine.live.recording import Result, result_of
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import Source
from game.engine.match import Terms
from game.engine.moves import Move, parse_move
from game.engine.records.positions import positions
from game.engine.seats import Seat
from game.engine.shuffle import NO_SALT, SECRET_BYTES
from game.engine.views import DealView, deal_view
from game.matches.models import UNTIL_REVEALED, Answer, Match, SharedDeals


def new_secrets(count: int) -> list[str]:
    return [secrets.token_hex(SECRET_BYTES) for _ in range(count)]


def draw(game: Game, length: int, hidden_until: datetime = UNTIL_REVEALED) -> SharedDeals:
    return SharedDeals.objects.create(
        secrets=new_secrets(length), salts=[NO_SALT] * game.seats, hidden_until=hidden_until
    )


def reveal(deals: SharedDeals) -> None:
    deals.hidden_until = min(deals.hidden_until, timezone.now())
    deals.save(update_fields=["hidden_until"])


@transaction.atomic
def copy_of(match: Match) -> SharedDeals:
    """A finished match's cards, with what its bots answered."""
    record = match.result.record
    cards = {"secrets": [deal.secret for deal in record.deals], "salts": record.salts}
    deals, is_new = SharedDeals.objects.get_or_create(copied_from=match, defaults=cards)
    if is_new:
        Answer.objects.bulk_create(
            Answer(deals=deals, position=position, move=move)
            for position, move in _answers_in(match.result)
        )
    return deals


def _answers_in(result: Result) -> Iterator[tuple[str, str]]:
    record = result.record
    for deal_index, stages in enumerate(positions(record)):
        moves = record.deals[deal_index].moves
        for (seat, move), source, stage in zip(
            moves, result.sources[deal_index], stages[:-1], strict=True
        ):
            chooser = stage.deal.chooser(seat)
            if chooser in record.bots and source in (Source.BOT, Source.CLAIM):
                yield _position(deal_index, deal_view(stage.deal, chooser)), move


def known_answer(deals_id: int, state: LiveMatch, seat: Seat) -> Move | None:
    stored = Answer.objects.filter(deals=deals_id, position=_position_in(state, seat))
    move = stored.values_list("move", flat=True).first()
    return parse_move(move) if move else None


def first_answer(
    deals_id: int, state: LiveMatch, seat: Seat, choose: Callable[[DealView], Move]
) -> Move:
    """Stores what `choose` gives, unless another table's bot was quicker, whose answer stands."""
    # Without the score, a deal goes the same way whatever came before it.
    move = choose(replace(state.deal_view(seat), score=None))
    answer, _ = Answer.objects.get_or_create(
        deals_id=deals_id, position=_position_in(state, seat), defaults={"move": str(move)}
    )
    return parse_move(answer.move)


def expert_result(deals: SharedDeals, terms: Terms) -> Result:
    """With experts in every seat. It takes seconds, and needs `bots.warm_up`.

    Each answer is stored, so a run that is cut short loses nothing.
    """

    def expert(view: DealView) -> Move:
        return bots.choose(view, bots.Level.EXPERT, seed=secrets.randbits(64))

    def answer(state: LiveMatch, seat: Seat) -> Move:
        if (move := known_answer(deals.pk, state, seat)) is None:
            move = first_answer(deals.pk, state, seat, expert)
            budget.rest()
        return move

    begun = LiveMatch.begin(terms, Timing(turn=0), deals.secrets, terms.game.every_seat, now=0)
    outcome = play_on(replace(begun, salts=tuple(deals.salts)), answer)
    log = [
        (each.deal_index, each.seat, str(each.move), each.source.value) for each in outcome.moves
    ]
    return result_of(outcome.state, log)


def _position_in(state: LiveMatch, seat: Seat) -> str:
    assert state.match is not None
    return _position(state.match.deal_index, state.deal_view(seat))


def _position(deal_index: int, view: DealView) -> str:
    """Stored, so it must never change. It holds no more than the bot may know."""
    calls = sorted(view.calls) if view.sealed else view.calls  # Sealed bids come in any order.
    seen = (deal_index, view.seat, calls, view.trump, view.buried, view.plays)
    return hashlib.blake2b(msgspec.json.encode(seen), digest_size=16).hexdigest()
