from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.refusals import TableReason


class FriendForm(forms.Form):
    name = forms.CharField(
        label=_("Player name"),
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def clean_name(self) -> Member:
        if (member := Member.objects.named(self.cleaned_data["name"]).first()) is None:
            raise forms.ValidationError(TableReason.NO_SUCH_MEMBER.label)
        return member
