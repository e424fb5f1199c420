"""How each flaw in a record is put to the person who brought it."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine.records.record import Flaw, RecordError

CAUSES = {
    Flaw.EMPTY: _("There is no record here."),
    Flaw.TOO_LARGE: _("A record has at most %(most)s characters."),
    Flaw.TOO_DEEP: _("A record nests at most %(most)s deep."),
    Flaw.NOT_A_RECORD: _("A record starts with “{”, but this starts with %(found)s."),
    Flaw.MALFORMED: _(
        "The JSON is broken on line %(line)s, column %(column)s, at %(found)s. "
        "Look for a comma, a quote or a bracket too many or too few."
    ),
    Flaw.CUT_SHORT: _("The record is cut short. Copy it again, up to its last “}”."),
    Flaw.UNKNOWN_FORMAT: _(
        "Format %(found)s is unknown. This version of Batak reads format %(known)s."
    ),
    Flaw.MISSING_KEY: _("The key “%(key)s” is missing."),
    Flaw.KEY_TWICE: _("This key is given twice, with different values."),
    Flaw.BAD_VALUE: _("This must be %(expected)s."),
    Flaw.UNKNOWN_GAME: _("The game %(found)s is unknown. The games are: %(known)s."),
    Flaw.UNKNOWN_OPTION: _("The option %(found)s is unknown. This game has: %(known)s."),
    Flaw.BAD_OPTION: _("This must be one of: %(allowed)s."),
    Flaw.NO_SUCH_SEAT: _("This game's seats are 0 to %(last)s."),
    Flaw.ONE_FOR_EACH_SEAT: _("This game has %(seats)s seats, but this list has %(count)s."),
    Flaw.KITTY_SIZE: _("The kitty must be %(size)s different cards."),
    Flaw.NOT_A_CARD: _("%(found)s is not a card. Write one as TS, 10S or ♠10."),
    Flaw.CARD_TWICE: _("%(card)s is dealt twice: seat %(seat)s already has it."),
    Flaw.HAND_SIZE: _("This hand has %(count)s cards, not %(size)s."),
    Flaw.NOT_A_MOVE: _(
        "%(found)s is not a move. Write one as pass, bid 7, trump H, bury 2C, play TS, "
        "surrender or leave."
    ),
    Flaw.TOO_MANY_DEALS: _("The length is %(length)s, but the number of deals is %(count)s."),
    Flaw.UNFINISHED_DEAL: _("This deal is unfinished, but is not the last."),
    Flaw.WRONG_DEALER: _("The dealer is seat %(found)s, but the deal passes to seat %(due)s."),
}

_WHOLE_NUMBER = _("a whole number from 0 to a trillion, without quotes or a point")
_HEX = _("64 hex digits in quotes")
# By the last key of the path.
_EXPECTED = {
    "format": _WHOLE_NUMBER,
    "variant": _("a game's name in quotes"),
    "options": _("an object, such as {}"),
    "stake": _WHOLE_NUMBER,
    "length": _WHOLE_NUMBER,
    "bots": _("a list of seats, counted from 0"),
    "salts": _("a list of salts by seat, each empty or of 32 hex digits"),
    "deals": _("a list of one deal or more, each an object"),
    "dealer": _("a seat, counted from 0, without quotes"),
    "commitment": _HEX,
    "secret": _HEX,
    "hands": _("a list of hands by seat, each a list of cards in quotes"),
    "kitty": _("a list of cards in quotes"),
    "moves": _("a list of moves, each a seat and a text in quotes"),
}


def explain(error: RecordError) -> str:
    """The place and the cause, in the active language."""
    key = re.sub(r"\[.*", "", error.path.rpartition(".")[2])
    expected = _EXPECTED.get(key)
    cause = CAUSES[error.flaw] % {"expected": expected, **error.details}
    line = gettext("line %(number)s") % {"number": error.record_line}
    return f"{line}: {error.path}: {cause}" if error.path else f"{line}: {cause}"
