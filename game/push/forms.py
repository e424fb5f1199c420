from django import forms
from django.forms.models import model_to_dict
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.push import actions
from game.push.models import CallPreferences, Topic

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
_CAPS = [(cap, str(cap)) for cap in (2, 5, 10, 20)]


class PreferencesForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label=_("Tell me when"), required=False, widget=forms.CheckboxSelectMultiple
    )
    quiet_from = forms.TypedChoiceField(label=_("Quiet from"), choices=_HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(label=_("Quiet until"), choices=_HOURS, coerce=int)
    daily_cap = forms.TypedChoiceField(
        label=_("At most, in a day"), choices=_CAPS, coerce=int, widget=forms.RadioSelect
    )

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        chosen = CallPreferences.of(member)
        super().__init__(data, initial={**model_to_dict(chosen), "topics": chosen.topics})
        self.member = member
        is_staff = member.has_perm("game.moderate")
        self.offered = [topic for topic in Topic if topic != Topic.REPORT or is_staff]
        field = self.fields["topics"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(topic.value, topic.label) for topic in self.offered]

    def save(self) -> None:
        limits = {**self.cleaned_data}
        muted = {topic.value for topic in self.offered} - {*limits.pop("topics")}
        actions.choose(self.member, muted, **limits)
