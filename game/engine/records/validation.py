"""From decoded JSON to a record that the engine can play, or to the flaw that prevents it."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.engine.cards import HAND_SIZE, Card, Cards
from game.engine.games import GAMES
from game.engine.records.flaws import Flaw, RecordError, quoted
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.records.spelling import read_card, read_move
from game.engine.seats import BySeat

T = TypeVar("T")

_PATH = re.compile(r" - at `\$(.*)`\Z")
_MISSING = re.compile(r"missing required field `(\w+)`")


class Ambiguous:
    """Stands for the value of a key that is given twice, and so fits no type."""


class _Header(Struct):
    format: int


def validate(data: dict[str, Any]) -> Record:
    """With every card and move in the engine's spelling. Raises RecordError."""
    # The format comes first: a newer one may differ in anything else.
    if (found := _convert(data, _Header).format) != FORMAT:
        raise RecordError(Flaw.UNKNOWN_FORMAT, "format", found=str(found)[:20], known=FORMAT)
    record = _convert(data, Record)
    _check_game(record)
    if record.length is not None and record.length < len(record.deals):
        raise RecordError(
            Flaw.TOO_MANY_DEALS, "length", length=record.length, count=len(record.deals)
        )
    deals = (_respelled(deal, f"deals[{index}]") for index, deal in enumerate(record.deals))
    return replace(record, deals=tuple(deals))


def _convert(data: object, kind: type[T], root: str = "") -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        message = str(error)
    within = _PATH.search(message)
    path = (root + (within[1] if within else "")).removeprefix(".")
    if missing := _MISSING.search(message):
        raise RecordError(Flaw.MISSING_KEY, path, key=missing[1])
    raise RecordError(Flaw.KEY_TWICE if Ambiguous.__name__ in message else Flaw.BAD_VALUE, path)


def _check_game(record: Record) -> None:
    if (game := GAMES.get(record.variant)) is None:
        found, known = quoted(record.variant), ", ".join(GAMES)
        raise RecordError(Flaw.UNKNOWN_GAME, "variant", found=found, known=known)
    for option in record.options:
        if option not in game.__struct_fields__:
            found, known = quoted(option), ", ".join(game.__struct_fields__)
            raise RecordError(Flaw.UNKNOWN_OPTION, "options", found=found, known=known)
    _convert(record.options, game, root="options")


def _respelled(deal: DealRecord, path: str) -> DealRecord:
    hands = _hands(deal, path)
    moves = []
    for index, (seat, text) in enumerate(deal.moves):
        if (move := read_move(text)) is None:
            raise RecordError(Flaw.NOT_A_MOVE, f"{path}.moves[{index}]", found=quoted(text))
        moves.append((seat, move))
    return replace(deal, hands=hands, moves=tuple(moves))


def _hands(deal: DealRecord, path: str) -> BySeat[Cards]:
    holders: dict[Card, int] = {}
    hands = []
    for seat, written in enumerate(deal.hands):
        place, hand = f"{path}.hands[{seat}]", []
        for text in written:
            if (card := read_card(text)) is None:
                raise RecordError(Flaw.NOT_A_CARD, place, found=quoted(text.upper()))
            if card in holders:
                raise RecordError(Flaw.CARD_TWICE, place, card=card, seat=holders[card])
            holders[card] = seat
            hand.append(card)
        if len(hand) != HAND_SIZE:
            raise RecordError(Flaw.HAND_SIZE, place, count=len(hand), size=HAND_SIZE)
        hands.append(tuple(hand))
    return tuple(hands)
