from django import forms

from game.clubs.models import Club
from game.tournaments.forms import clean_title


class NewClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields: tuple[str, ...] = ("name",)

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])


class ClubForm(NewClubForm):
    class Meta(NewClubForm.Meta):
        fields = ("name", "is_open")
