import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.farming.models import Ring
from game.moderation.forms import NoticeForm

MOST_NAMES = 20


class InvestigationForm(forms.Form):
    names = forms.CharField(
        label=_("Names"), max_length=500, help_text=_("Two or more, with spaces between them.")
    )

    def clean_names(self) -> set[Member]:
        names = re.findall(r"[^\s,]+", self.cleaned_data["names"])
        if len(names) > MOST_NAMES:
            raise ValidationError(_("Type at most %(most)s names.") % {"most": MOST_NAMES})
        members = set()
        for name in names:
            if (member := Member.objects.named(name).first()) is None:
                raise ValidationError(_("No member is called %(name)s.") % {"name": name})
            members.add(member)
        if len(members) < 2:
            raise ValidationError(_("Type two names or more."))
        return members


class RemedyForm(NoticeForm):
    def __init__(self, *args: Any, ring: Ring, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A model's field would hand any number to the database, also one too large for it.
        members = {str(member.pk): member for member in ring.members()}
        self.fields["cheats"] = forms.TypedMultipleChoiceField(
            choices=[(key, member.username) for key, member in members.items()],
            coerce=members.__getitem__,
            label=_("Who cheated"),
            # The victims of accounts that are gone can still be repaid.
            required=not ring.suspects.filter(member=None).exists(),
        )


class BoardsForm(NoticeForm):
    off = forms.BooleanField(required=False)
