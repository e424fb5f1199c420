from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.fields import LineField
from accounts.models.appeals import MAX_LENGTH


class AppealForm(forms.Form):
    text = LineField(
        label=_("Why should it be lifted?"),
        max_length=MAX_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("You can appeal once. Another moderator answers, if the site has one."),
    )


class NewNameForm(forms.Form):
    username = forms.CharField(
        label=_("Player name"),
        widget=forms.TextInput({"autocapitalize": "none", "maxlength": names.MAX_LENGTH}),
    )

    def clean_username(self) -> Any:
        return get_adapter().clean_username(self.cleaned_data["username"])
