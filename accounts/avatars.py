"""The drawings that a member can pick from. Each is a file in static/accounts/avatars/."""

import secrets
from functools import cache

from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

AVATARS = {
    "tea": _("Glass of tea"),
    "coffee": _("Turkish coffee"),
    "cat": _("Street cat"),
    "gull": _("Seagull"),
    "ferry": _("Ferry"),
    "tower": _("Galata Tower"),
    "tulip": _("Tulip"),
    "pomegranate": _("Pomegranate"),
    "bead": _("Evil eye bead"),
    "dice": _("Dice"),
    "fish": _("Anchovy"),
    "balloon": _("Balloon"),
}


def any_avatar() -> str:
    return secrets.choice(list(AVATARS))


@cache
def avatar_url(avatar: str) -> str:
    return static(f"accounts/avatars/{avatar}.svg")
