from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS


class AvatarForm(forms.Form):
    avatar = forms.ChoiceField(label=_("Avatar"), choices=AVATARS)
