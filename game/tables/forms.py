"""What a host chooses for a table, and what the lobby's buttons send."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, Self

from django import forms
from django.db.models import Q
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.engine.games import GAMES, MODES, Game, Speed, Value
from game.engine.match import DEFAULT_LENGTH, LENGTHS, PRACTICE_LENGTH
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS, STAKES
from game.tables.models import BotLevel, Kind, Table, TableQuerySet
from game.wording.games import SPEEDS, modes, option_words
from ledger.templatetags.numbers import grouped

SOLO_LENGTHS = (PRACTICE_LENGTH, *LENGTHS)

_ANY = {"": _("Any")}
_LENGTHS = {length: length for length in LENGTHS}


# The part of the table form that follows from the games: their options and their clocks.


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
    for name, field in _option_fields().items():
        is_changed = form[name].data and form[name].data != field.initial
        if is_changed and not usual.offers(name):
            error = _("“%(option)s” is a rule of another game.") % {"option": form[name].label}
            form.add_error(None, error)
    offered = (option for option in cleaned if usual.offers(option))
    options = {o: cleaned[o] for o in offered if cleaned[o] != getattr(usual, o)}
    speed = cleaned.get(_clock_field_of(usual), "")
    return options, "" if speed == usual.speeds[0] else speed


def stake_choices() -> list[tuple[int, str]]:
    return [(stake, grouped(stake) if stake else str(_("No gold"))) for stake in STAKES]


class StakeField(forms.TypedChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Stake"),
            choices=stake_choices,
            coerce=int,
            required=False,
            empty_value=0,  # type: ignore[arg-type]
            **options,
        )


class BotLevelField(forms.TypedChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Bots"),
            choices=BotLevel.choices,
            coerce=BotLevel,
            required=False,
            empty_value=BotLevel.MEDIUM,
            **options,
        )


class GameForm(forms.Form):
    mode = forms.ChoiceField(choices=modes)
    stake = StakeField()
    bot_level = BotLevelField()


class PracticeForm(GameForm):
    length = forms.TypedChoiceField(
        choices={length: length for length in SOLO_LENGTHS},
        coerce=int,
        required=False,
        empty_value=PRACTICE_LENGTH,  # type: ignore[arg-type]
    )


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    length = forms.TypedChoiceField(
        label=_("Deals"),
        choices=_LENGTHS,
        coerce=int,
        initial=DEFAULT_LENGTH,
        widget=forms.RadioSelect,
    )
    stake = StakeField(
        initial=0,
        help_text=format_lazy(
            _(
                "Every member puts up this much gold. A public table for gold is rated. "
                "Bots play for up to {stake}, and always as experts."
            ),
            stake=HIGHEST_STAKE_WITH_BOTS,
        ),
    )
    bot_level = BotLevelField(initial=BotLevel.MEDIUM)

    class Meta:
        model = Table
        fields = ("mode", "length", "kind", "stake", "bot_level", "spectators")
        widgets: ClassVar = dict.fromkeys(("mode", "kind"), forms.RadioSelect)
        help_texts: ClassVar = {
            "kind": _(
                "A private table opens only with its link. Solo is against bots, and has no clock "
                "unless you change the speed."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"mode": self.fields["mode"]} | rule_fields() | self.fields
        self.fields["kind"].initial = Kind.PRIVATE

    def clean(self) -> None:
        super().clean()
        if usual := MODES.get(self.cleaned_data.get("mode", "")):
            self.instance.options, self.instance.speed = chosen_rules(self, usual)

    def clean_stake(self) -> int:
        """The page hides the stake of a solo table, but still sends it."""
        return 0 if self.cleaned_data.get("kind") == Kind.PRACTICE else self.cleaned_data["stake"]

    def without_stake(self) -> None:
        """For a guest's page. A stake that is sent all the same is refused with its reason."""
        self.fields["stake"].widget = forms.HiddenInput()

    @classmethod
    def as_last_chosen_by(cls, member: Member) -> Self:
        """All but its kind: a host lets strangers in only by choosing to, each time."""
        if (last := member.chosen_tables.order_by("pk").last()) is None:
            return cls()
        settings = forms.model_to_dict(last, cls.Meta.fields, exclude=["kind"])
        return cls(initial=settings | as_initial(last.game, last.speed_in_force))


class LobbyFilterForm(forms.Form):
    mode = forms.ChoiceField(label=_("Game"), choices=_ANY | dict(modes()), required=False)
    stake = forms.ChoiceField(
        label=_("Stake"), choices=lambda: [*_ANY.items(), *stake_choices()], required=False
    )
    speed = forms.ChoiceField(label=_("Speed"), choices=_ANY | SPEEDS, required=False)
    length = forms.ChoiceField(
        label=_("Deals"), choices=[*_ANY.items(), *_LENGTHS.items()], required=False
    )

    def chosen(self) -> dict[str, str]:
        """A value that is not on offer, as from an old bookmark, filters nothing."""
        self.is_valid()
        return {field: value for field, value in self.cleaned_data.items() if value}

    def narrow(self, tables: TableQuerySet) -> TableQuerySet:
        chosen = self.chosen()
        if speed := chosen.pop("speed", None):
            usual_in = [mode for mode, game in MODES.items() if game.speeds[0] == speed]
            tables = tables.filter(Q(speed=speed) | Q(speed="", mode__in=usual_in))
        return tables.filter(**chosen)
