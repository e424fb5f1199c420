from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, LinesField
from accounts.models import Member
from game.contact.models import LONGEST_TEXT


class EnquiryForm(forms.Form):
    text = LinesField(
        label=_("Your message"),
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("Never write your password here."),
    )
    reply_to = LineField(
        label=_("Where can we reach you?"),
        max_length=254,
        required=False,
        widget=forms.TextInput({"autocomplete": "email", "autocapitalize": "none"}),
        help_text=_("An e-mail address, for example. Without one, you get no answer."),
    )

    def __init__(self, *args: Any, writer: Member | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if writer:  # They are answered on the site.
            del self.fields["reply_to"]


class AnswerForm(forms.Form):
    answer = LinesField(
        label=_("Your answer"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class FloodForm(forms.Form):
    up_to = forms.IntegerField(min_value=0, max_value=2**63 - 1, widget=forms.HiddenInput)
