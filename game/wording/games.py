"""What players call the games, their house rules and their clocks.

A game or an option that has no words here goes by its name in the engine.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.games import MODES, Game, Speed, Value
from game.wording.cards import Text


class Mode(NamedTuple):
    value: str
    label: Text


class OptionWords(NamedTuple):
    label: Text
    help: Text = ""
    at_table: Text = ""  # where it is not the default, if the label will not do
    values: Mapping[Value, Text] | None = None  # without them, a `bool` is a switch


_MODES = {
    "ihaleli": _("İhaleli"),
    "ihaleli-partners": _("Eşli ihaleli"),
    "gommeli": _("Gömmeli"),
    "kozmaca": _("Koz maça, classic"),
    "kozmaca-partners": _("Koz maça, pairs"),
}

_OPTIONS = {
    "break_trumps": OptionWords(
        _("Trumps must be broken first"),
        _("No trump may be led until one has been played."),
        at_table=_("Trumps may be led at once"),
    ),
    "open_hand": OptionWords(
        _("The declarer's partner"),
        _("An open hand is seen by all, and played by the declarer."),
        at_table=_("No open hand"),
        values={True: _("Lays the hand open"), False: _("Plays their own hand")},
    ),
    "blind": OptionWords(_("Blind"), _("The declarer buries before seeing the kitty.")),
    "strict": OptionWords(
        _("Coffee-house rules"),
        _("You must raise, trump and overtrump when you can, as in İhaleli."),
    ),
    "overtrick_limit": OptionWords(
        _("Yan batar"),
        _("Whoever takes this many tricks over their bid has missed it."),
        at_table=_("Yan batar %(value)s"),
        values={0: _("No limit")},
    ),
    "lowest_bid": OptionWords(
        _("Lowest bid"),
        _("Nil may always be bid."),
        at_table=_("Lowest bid %(value)s"),
    ),
    "open_bids": OptionWords(_("Open bids"), _("Players bid aloud, one after another.")),
}

SPEEDS = {
    Speed.LONG.value: _("Unhurried"),
    Speed.CALM.value: _("Calm"),
    Speed.NORMAL.value: _("Normal"),
    Speed.FAST.value: _("Fast"),
}


def modes() -> list[Mode]:
    return [Mode(mode, _MODES.get(mode, mode)) for mode in MODES]


def option_words(option: str) -> OptionWords:
    return _OPTIONS.get(option) or OptionWords(option, at_table=f"{option}: %(value)s")


def house_rules(game: Game) -> list[str]:
    """How a table's rules differ from the usual."""
    changed = ((option_words(option), value) for option, value in game.house_rules.items())
    return [str(words.at_table or words.label) % {"value": value} for words, value in changed]
