from django import forms

from game.forms.tournaments import clean_title
from game.models import Club


class NewClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields: tuple[str, ...] = ("name",)

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])


class ClubForm(NewClubForm):
    class Meta(NewClubForm.Meta):
        fields = ("name", "is_open")
