from datetime import date

from django import forms

from game.daily.models import today
from game.engine import daily


class DailyForm(forms.Form):
    mode = forms.ChoiceField(choices={mode: mode for mode in daily.MODES})
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])

    def clean_day(self) -> date:
        """Today's buttons name no day, since their page may have been open over midnight."""
        day: date = self.cleaned_data["day"] or today()
        return day


class WeekForm(forms.Form):
    week = forms.DateField(input_formats=["%Y-%m-%d"])  # any day of it
