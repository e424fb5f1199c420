"""The part of the table form that follows from the games: their options and their clocks."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.games import GAMES, MODES, Game, Speed, Value
from game.wording.games import SPEEDS, option_words

# The first release's form sent this with every game, and İhaleli took no notice of it.
_SENT_REGARDLESS = ("ihaleli", "strict")


def _clock_field_of(game: Game) -> str:
    """Each set of speeds has a field of its own, with its own default."""
    return "clock" if Speed.LONG in game.speeds else "speed"


def _modes_where(applies: Callable[[Game], bool]) -> dict[str, str]:
    """The page shows a field only for these modes."""
    return {"data-modes": " ".join(mode for mode, game in MODES.items() if applies(game))}


def _option_field(option: str, values: tuple[Value, ...]) -> forms.Field:
    words, attrs = option_words(option), _modes_where(lambda game: game.offers(option))
    common: dict[str, Any] = {"label": words.label, "help_text": words.help, "required": False}
    if isinstance(values[0], bool) and not words.values:
        return forms.BooleanField(initial=values[0], widget=forms.CheckboxInput(attrs), **common)
    return forms.TypedChoiceField(
        choices=[
            (json.dumps(value), (words.values or {}).get(value, str(value))) for value in values
        ],
        coerce=json.loads,
        initial=json.dumps(values[0]),
        empty_value=values[0],  # type: ignore[arg-type]
        widget=forms.RadioSelect(attrs),
        **common,
    )


def _clock_field(game: Game) -> forms.Field:
    name = _clock_field_of(game)
    return forms.ChoiceField(
        label=_("Speed"),
        help_text=(
            _("30 seconds and 30 more, or else 25, 15 or 8 seconds for a move.")
            if Speed.LONG in game.speeds
            else _("25, 15 or 8 seconds for a move.")
        ),
        choices=[(speed, label) for speed, label in SPEEDS.items() if speed in game.speeds],
        initial=game.speeds[0].value,
        required=False,
        widget=forms.RadioSelect(_modes_where(lambda other: _clock_field_of(other) == name)),
    )


def _option_fields() -> dict[str, forms.Field]:
    return {
        option: _option_field(option, values)
        for rules in GAMES.values()
        for option, values in rules.option_choices().items()
        if any(game.offers(option) for game in MODES.values())
    }


def rule_fields() -> dict[str, forms.Field]:
    return _option_fields() | {_clock_field_of(game): _clock_field(game) for game in MODES.values()}


def as_initial(game: Game, speed: Speed) -> dict[str, Any]:
    fields = _option_fields()
    return {_clock_field_of(game): speed.value} | {
        option: value if isinstance(fields[option], forms.BooleanField) else json.dumps(value)
        for option, value in game.house_rules.items()
    }


def chosen_rules(form: forms.BaseForm, usual: Game) -> tuple[dict[str, Value], str]:
    """A table's `options` and `speed`: only what differs from the usual."""
    cleaned = form.cleaned_data
    for name in _of_other_games(form, usual):
        error = _("“%(option)s” is a rule of another game.") % {"option": form[name].label}
        form.add_error(None, error)
    offered = (option for option in cleaned if usual.offers(option))
    options = {o: cleaned[o] for o in offered if cleaned[o] != getattr(usual, o)}
    speed = cleaned.get(_clock_field_of(usual), "")
    return options, "" if speed == usual.speeds[0] else speed


def _of_other_games(form: forms.BaseForm, game: Game) -> Iterator[str]:
    """The options that were changed from their defaults, though this game does not have them."""
    for name, field in _option_fields().items():
        changed = form[name].data and form[name].data != field.initial
        if changed and not game.offers(name) and (game.mode, name) != _SENT_REGARDLESS:
            yield name
