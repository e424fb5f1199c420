"""From decoded JSON to a record that the engine can play, or to the flaw that prevents it."""

import json
import re
from collections.abc import Sized
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.engine.cards import DECK, Card, Cards, Suit
from game.engine.games import GAMES, Game
from game.engine.moves import parse_move
from game.engine.records.record import FORMAT, DealRecord, Flaw, Record, RecordError, quoted
from game.engine.shuffle import NO_SALT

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
    game = _game(record)
    if "salts" not in data:
        record = replace(record, salts=(NO_SALT,) * game.seats)
    _check_one_for_each_seat(record.salts, game, "salts")
    for index, seat in enumerate(record.bots):
        _check_seat(seat, game, f"bots[{index}]")
    if record.length is not None and record.length < len(record.deals):
        raise RecordError(
            Flaw.TOO_MANY_DEALS, "length", length=record.length, count=len(record.deals)
        )
    deals = (_respelled(deal, game, f"deals[{n}]") for n, deal in enumerate(record.deals))
    return replace(record, deals=tuple(deals))


def _convert(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        message = str(error)
    within = _PATH.search(message)
    path = within[1].removeprefix(".") if within else ""
    if missing := _MISSING.search(message):
        raise RecordError(Flaw.MISSING_KEY, path, key=missing[1])
    raise RecordError(Flaw.KEY_TWICE if Ambiguous.__name__ in message else Flaw.BAD_VALUE, path)


def _game(record: Record) -> Game:
    if (rules := GAMES.get(record.variant)) is None:
        found, known = quoted(record.variant), ", ".join(GAMES)
        raise RecordError(Flaw.UNKNOWN_GAME, "variant", found=found, known=known)
    choices = rules.option_choices()
    for option, value in record.options.items():
        if option not in choices:
            found, known = quoted(option), ", ".join(choices)
            raise RecordError(Flaw.UNKNOWN_OPTION, "options", found=found, known=known)
        if isinstance(value, Ambiguous):
            raise RecordError(Flaw.KEY_TWICE, f"options.{option}")
        # By type too, since Python takes true for 1.
        if not any(value == each and type(value) is type(each) for each in choices[option]):
            allowed = ", ".join(map(json.dumps, choices[option]))
            raise RecordError(Flaw.BAD_OPTION, f"options.{option}", allowed=allowed)
    return rules(**record.options)


def _check_seat(seat: int, game: Game, path: str) -> None:
    if seat not in game.every_seat:
        raise RecordError(Flaw.NO_SUCH_SEAT, path, last=game.seats - 1)


def _check_one_for_each_seat(entries: Sized, game: Game, path: str) -> None:
    if len(entries) != game.seats:
        raise RecordError(Flaw.ONE_FOR_EACH_SEAT, path, count=len(entries), seats=game.seats)


def _respelled(deal: DealRecord, game: Game, path: str) -> DealRecord:
    _check_seat(deal.dealer, game, f"{path}.dealer")
    _check_one_for_each_seat(deal.hands, game, f"{path}.hands")
    holders: dict[Card, int] = {}
    hands = []
    for seat, written in enumerate(deal.hands):
        place = f"{path}.hands[{seat}]"
        hands.append(_cards(written, holders, seat, place))
        if len(written) != game.hand_size:
            raise RecordError(Flaw.HAND_SIZE, place, count=len(written), size=game.hand_size)
    kitty = _kitty(deal, game, holders, path) if game.kitty_size else None

    moves = []
    for index, (seat, text) in enumerate(deal.moves):
        _check_seat(seat, game, f"{path}.moves[{index}][0]")
        if (move := _read_move(text)) is None:
            raise RecordError(Flaw.NOT_A_MOVE, f"{path}.moves[{index}]", found=quoted(text))
        moves.append((seat, move))
    return replace(deal, hands=tuple(hands), kitty=kitty, moves=tuple(moves))


def _kitty(deal: DealRecord, game: Game, holders: dict[Card, int], path: str) -> Cards:
    if deal.kitty is None:
        raise RecordError(Flaw.MISSING_KEY, path, key="kitty")
    place = f"{path}.kitty"
    kitty = _cards(deal.kitty, holders, None, place)
    if (count := len(set(kitty))) != game.kitty_size or len(kitty) != count:
        raise RecordError(Flaw.KITTY_SIZE, place, size=game.kitty_size)
    return kitty


def _cards(written: Cards, holders: dict[Card, int], seat: int | None, place: str) -> Cards:
    """Adds a seat's cards to `holders`, where none of them may be yet."""
    cards = []
    for text in written:
        if (card := _read_card(text)) is None:
            raise RecordError(Flaw.NOT_A_CARD, place, found=quoted(text.upper()))
        if card in holders:
            raise RecordError(Flaw.CARD_TWICE, place, card=card, seat=holders[card])
        if seat is not None:
            holders[card] = seat
        cards.append(card)
    return tuple(cards)


# Cards and moves as people write them: `10S`, `♠10` and `ts` are all `TS`.

_SUIT_SIGNS = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡", Suit.DIAMONDS: "♦♢", Suit.CLUBS: "♣♧"}
_SUITS = {sign: suit for suit, signs in _SUIT_SIGNS.items() for sign in (suit.value, *signs)}
# No rank shares a letter with a suit, so either may come first.
_CARDS = {
    spelling: card
    for card in DECK
    for rank in (card[0], card[0].replace("T", "10"))
    for sign in (card[1], *_SUIT_SIGNS[Suit(card[1])])
    for spelling in (rank + sign, sign + rank)
}


def _read_card(text: str) -> Card | None:
    return _CARDS.get("".join(text.upper().split()))


def _read_move(text: str) -> str | None:
    """The engine's spelling of a move that is written in lower case."""
    match text.split():
        case [("play" | "bury") as verb, *card]:
            words = [verb, _read_card("".join(card)) or ""]
        case ["trump", suit]:
            words = ["trump", _SUITS.get(suit.upper(), "")]
        case other:
            words = other
    try:
        return str(parse_move(" ".join(words)))
    except ValueError:
        return None
