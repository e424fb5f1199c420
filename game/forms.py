from typing import ClassVar, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.engine.match import DEFAULT_LENGTH, LENGTHS
from game.models import Mode, Table
from game.models.tables import SPEEDS, TableQuerySet

_ANY = {"": _("Any")}
_LENGTHS = {length: length for length in LENGTHS}


class ModeForm(forms.Form):
    mode = forms.TypedChoiceField(choices=Mode.choices, coerce=Mode)


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    length = forms.TypedChoiceField(
        label=_("Deals"),
        choices=_LENGTHS,
        coerce=int,
        initial=DEFAULT_LENGTH,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Table
        fields = ("mode", "break_trumps", "strict", "speed", "length", "kind", "spectators")
        widgets: ClassVar = dict.fromkeys(("mode", "speed", "kind"), forms.RadioSelect)
        help_texts: ClassVar = {
            "break_trumps": _("No trump may be led until one has been played."),
            "strict": _("You must raise, trump and overtrump when you can, as in İhaleli."),
            "speed": _("25, 15 or 8 seconds for a move."),
            "kind": _("A private table opens only with its link. Solo is against three bots."),
        }

    @classmethod
    def as_last_chosen_by(cls, member: Member) -> Self:
        return cls(initial=member.chosen_tables.values(*cls.Meta.fields).order_by("pk").last())


class LobbyFilterForm(forms.Form):
    mode = forms.ChoiceField(label=_("Game"), choices=_ANY | dict(Mode.choices), required=False)
    speed = forms.ChoiceField(label=_("Speed"), choices=_ANY | SPEEDS, required=False)
    length = forms.ChoiceField(
        label=_("Deals"), choices=[*_ANY.items(), *_LENGTHS.items()], required=False
    )

    def narrow(self, tables: TableQuerySet) -> TableQuerySet:
        """A value that is not on offer, as from an old bookmark, filters nothing."""
        self.is_valid()
        chosen = {field: value for field, value in self.cleaned_data.items() if value}
        if "speed" in chosen:
            tables = tables.exclude(mode=Mode.IHALELI)  # It has one clock of its own.
        return tables.filter(**chosen)
