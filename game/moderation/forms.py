import re
import uuid
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from accounts import names, text
from accounts.abuse import LETTERS
from accounts.fields import LineField
from accounts.models import Member, Sanction
from accounts.models.appeals import MAX_LENGTH
from accounts.models.words import REACHES
from game.chat.models import ChatLineQuerySet
from game.codes import CODE_PATTERN
from game.moderation.models import Verdict
from game.tables.models import Table

LARGEST_ADJUSTMENT = 1_000_000

_DURATIONS = {
    "hour": (_("1 hour"), timedelta(hours=1)),
    "day": (_("1 day"), timedelta(days=1)),
    "week": (_("1 week"), timedelta(weeks=1)),
    "month": (_("30 days"), timedelta(days=30)),
    "always": (_("For good"), None),
}


class ReasonField(LineField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Reason"), max_length=300, **options)


class ReasonForm(forms.Form):
    reason = ReasonField()


class NoticeForm(forms.Form):
    """A reason that a member is shown. With the member, it says which language they read."""

    reason = ReasonField(help_text=_("The member reads this."))

    def __init__(self, *args: Any, reader: Member | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if reader:
            name = get_language_info(language_of(reader))["name_local"]
            told = _("The member reads this. Their language: %(language)s.")
            self.fields["reason"].help_text = told % {"language": name}


def language_of(member: Member | None) -> str:
    return member.reading_language if member else settings.LANGUAGE_CODE


class TimedForm(NoticeForm):
    duration = forms.TypedChoiceField(
        label=_("Length of a ban"),
        choices={key: label for key, (label, _duration) in _DURATIONS.items()},
        coerce=lambda key: _DURATIONS[key][1],
        initial="day",
    )


class SanctionForm(TimedForm):
    kind = forms.ChoiceField(
        choices=[(kind, kind.label) for kind in Sanction.Kind if kind != Sanction.Kind.DELETION]
    )


class VerdictForm(TimedForm):
    verdict = forms.ChoiceField(choices=Verdict.choices)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = self.data.get("verdict") != Verdict.DISMISS


class AnswerForm(NoticeForm):
    granted = forms.TypedChoiceField(
        choices={"yes": _("Granted"), "no": _("Rejected")}, coerce=lambda key: key == "yes"
    )


class AdjustmentForm(NoticeForm):
    field_order = ("amount", "reason")

    amount = forms.IntegerField(
        label=_("Gold to give, or with a minus to take"),
        min_value=-LARGEST_ADJUSTMENT,
        max_value=LARGEST_ADJUSTMENT,
    )
    # It names the transfer, so that a form which is sent twice moves gold once.
    request_id = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise ValidationError(_("That would change nothing."))
        return amount


class WordForm(forms.Form):
    word = LineField(
        label=_("Word"),
        min_length=2,
        max_length=30,
        help_text=_("With its Turkish letters. The filter then finds it without them too."),
    )
    reach = forms.ChoiceField(label=_("Masked"), choices=REACHES)

    def clean_word(self) -> str:
        words = [text.lower_word(word) for word in self.cleaned_data["word"].split()]
        letters = "".join(words)
        if len(letters) < 2 or len(words) > 2 or not set(letters) <= set(LETTERS):
            raise ValidationError(
                _("Type one word or two, in letters only. The filter finds disguises.")
            )
        return " ".join(words)


class ChatSearchForm(forms.Form):
    member = forms.CharField(label=_("Player"), max_length=50, required=False)
    table = forms.CharField(label=_("A table's link or code"), max_length=200, required=False)
    words = forms.CharField(label=_("Word"), min_length=2, max_length=100, required=False)

    def clean_member(self) -> Member | None:
        name = self.cleaned_data["member"]
        member = Member.objects.named(name).first()
        if name and member is None:
            raise ValidationError(_("No member has that name."))
        return member

    def clean_table(self) -> Table | None:
        typed = self.cleaned_data["table"]
        table = Table.objects.filter(code__in=re.findall(rf"\b{CODE_PATTERN}\b", typed)).first()
        if typed and table is None:
            raise ValidationError(_("There is no such table."))
        return table

    def narrow(self, lines: ChatLineQuerySet) -> ChatLineQuerySet:
        found = self.cleaned_data
        lines = lines.filter(
            **{field: found[field] for field in ("member", "table") if found[field]}
        )
        return lines.containing(found["words"]) if found["words"] else lines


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
