from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, LinesField
from accounts.models import SiteSettings
from accounts.models.site import LONGEST_LEGAL_TEXT


class LegalTextField(LinesField):
    def __init__(self, label: Any) -> None:
        widget = forms.Textarea({"rows": 14})
        super().__init__(label=label, max_length=LONGEST_LEGAL_TEXT, required=False, widget=widget)


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SiteSettings
        fields = ("announcement_tr", "announcement_en")
        field_classes = dict.fromkeys(fields, LineField)
        widgets = dict.fromkeys(fields, forms.Textarea({"rows": 3}))


class DetailsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SiteSettings
        fields = ("name", "operator_name", "operator_address", "operator_email")
        field_classes = dict.fromkeys(("name", "operator_name", "operator_address"), LineField)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        told = _("Left blank, it is the server's setting: {value}")
        for detail, value in settings.OPERATOR.items():
            if value:
                self.fields[f"operator_{detail}"].help_text = format_html(str(told), value=value)


class EveningForm(forms.Form):
    evening_at = forms.TimeField(
        label=_("The evening tournament starts at"),
        help_text=_("In Istanbul time. The coming one moves too, and its players are told."),
        input_formats=("%H:%M", "%H.%M", "%H:%M:%S"),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )


class LegalTextForm(forms.Form):
    tr = LegalTextField(_("In Turkish"))
    en = LegalTextField(_("In English"))
