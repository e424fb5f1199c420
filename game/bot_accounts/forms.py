import re

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models.bot_accounts import LABEL, LONGEST_NAME, plain_name, without_label
from accounts.models.words import word_filter
from game.wording.names import BOT_NAMES

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class NewBotAccountForm(forms.Form):
    name = forms.CharField(
        label=_("The bot's name"),
        help_text=_("Everyone sees it with “Bot-” in front."),
        widget=forms.TextInput(_AS_TYPED | {"maxlength": LONGEST_NAME}),
    )

    def clean_name(self) -> str:
        name = without_label(self.cleaned_data["name"])
        if not names.MIN_LENGTH <= len(name) <= LONGEST_NAME:
            limits = {"min": names.MIN_LENGTH, "max": LONGEST_NAME}
            raise forms.ValidationError(
                gettext("A name has %(min)d to %(max)d characters.") % limits
            )
        names.validate_spelling(name)
        # It may say that it is a bot, but not that it is one of the staff.
        names.validate_not_reserved(re.sub("(ro)?bot|batak", "", name, flags=re.IGNORECASE))
        if plain_name(name) in map(plain_name, BOT_NAMES):
            raise forms.ValidationError(gettext("One of the site's own bots has that name."))
        if word_filter().rejects_name(LABEL + name):
            raise forms.ValidationError(
                gettext("That name is not fit for the table. Please choose another.")
            )
        return name


class InviteBotAccountForm(forms.Form):
    name = forms.CharField(
        label=_("The bot's name"), max_length=100, widget=forms.TextInput(_AS_TYPED)
    )
