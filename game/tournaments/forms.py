from datetime import datetime, timedelta
from typing import Any, ClassVar, Self

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.words import word_filter
from accounts.text import tidy
from game.engine.games import MODES, Game
from game.engine.tournament import FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS
from game.refusals import RefusedError
from game.tables.forms import SOLO_LENGTHS, as_initial, chosen_rules, rule_fields
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import Tournament

BREAK_MINUTES = (1, 3, 5, 10)
USUAL_ROUNDS = USUAL_DEALS = 3
FARTHEST_DATE = timedelta(days=366)

_LARGEST_KEY = 2**31 - 1
_IN_PAIRS = " ".join(mode for mode, game in MODES.items() if game.partners)
_FIRST = ("name", "mode", "rounds", "deals", "fixed_pairs", "same_cards", "is_listed")


def clean_title(typed: str) -> str:
    """The name of a tournament or a club."""
    if not (name := tidy(typed)):
        raise forms.ValidationError(forms.Field.default_error_messages["required"], "required")
    if word_filter().rejects_name(name):
        raise forms.ValidationError(_("Choose a name that offends nobody."))
    return name


class TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=USUAL_ROUNDS
    )
    deals = forms.TypedChoiceField(
        label=_("Deals in a round"),
        choices={length: length for length in SOLO_LENGTHS},
        coerce=int,
        initial=USUAL_DEALS,
        widget=forms.RadioSelect,
    )
    places = forms.IntegerField(
        label=_("Most players"),
        min_value=FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        initial=MOST_PLAYERS,
        required=False,
        error_messages={"min_value": _("A tournament needs at least %(limit_value)s players.")},
    )
    break_minutes = forms.TypedChoiceField(
        label=_("The next round starts"),
        choices=[
            (0, _("When I say")),
            *((n, format_lazy(_("After {minutes} min"), minutes=n)) for n in BREAK_MINUTES),
        ],
        coerce=int,
        initial=0,
        required=False,
        empty_value=0,  # type: ignore[arg-type]
        widget=forms.RadioSelect,
    )
    # A switch that is off is not sent, so without this one that was never shown would seem off.
    rules_shown = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)

    class Meta:
        model = Tournament
        fields = (
            *("name", "mode", "fixed_pairs", "same_cards"),
            *("starts_at", "places", "break_minutes", "is_listed"),
        )
        widgets: ClassVar = {
            "mode": forms.RadioSelect,
            "fixed_pairs": forms.CheckboxInput({"data-modes": _IN_PAIRS}),
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
        help_texts: ClassVar = {
            "fixed_pairs": _("Partners stay together all evening, and are ranked as one."),
            "same_cards": _("Luck drops out: each is compared with those who held the same hand."),
            "is_listed": _("Anyone can then see its players on the Tournaments page, and join."),
            "starts_at": _("For the invitation, in Istanbul time. You start the first round."),
        }

    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        rules = rule_fields()
        if data is not None and not data.get("rules_shown"):
            data = data.copy()
            for name, field in rules.items():
                if field.initial is True:
                    data.setdefault(name, "on")
        super().__init__(data, **kwargs)
        self.fields |= rules
        self.order_fields(_FIRST)

    @classmethod
    def filled_from(cls, tournament: Tournament) -> Self:
        initial = {"rounds": tournament.round_count, "deals": tournament.deal_count}
        chosen = as_initial(tournament.game, tournament.speed_in_force)
        return cls(instance=tournament, initial=initial | chosen)

    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FIRST]

    def further_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in _FIRST]

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at is None or "starts_at" not in self.changed_data:
            return starts_at  # The settings of an evening that is running late can still change.
        now = timezone.now().replace(second=0, microsecond=0)
        if abs(starts_at - now) > FARTHEST_DATE:
            raise forms.ValidationError(_("Choose a date within a year of today."))
        if starts_at < now:
            raise forms.ValidationError(_("That time has passed. Choose a later one, or none."))
        return starts_at

    def clean_places(self) -> int:
        return self.cleaned_data["places"] or MOST_PLAYERS

    def clean(self) -> None:
        super().clean()
        draft, cleaned = self.instance, self.cleaned_data
        draft.round_count, draft.deal_count = cleaned.get("rounds"), cleaned.get("deals")
        if usual := MODES.get(cleaned.get("mode", "")):
            draft.options, draft.speed = chosen_rules(self, usual)
            self._check_against(usual)

    def _check_against(self, game: Game) -> None:
        cleaned = self.cleaned_data
        if cleaned["fixed_pairs"] and not game.partners:
            self.add_error(None, _("Fixed pairs need a game that is played in pairs."))
        if cleaned["same_cards"] and cleaned.get("places", MOST_PLAYERS) <= game.seats:
            refusal = RefusedError(TournamentReason.ONE_TABLE, least=game.seats + 1)
            self.add_error(None, refusal.message)


class ButtonForm(forms.Form):
    """Whom or what a button on a tournament's pages is about."""

    entrant = forms.IntegerField(min_value=1, max_value=_LARGEST_KEY, required=False)
    other = forms.IntegerField(min_value=1, max_value=_LARGEST_KEY, required=False)
    round = forms.IntegerField(min_value=1, max_value=_LARGEST_KEY, required=False)
