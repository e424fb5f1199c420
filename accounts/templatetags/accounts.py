import re
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from accounts import ways
from accounts.guests import page_of_button
from accounts.models import SiteSettings
from accounts.names import GUEST

register = template.Library()


@register.simple_tag(takes_context=True)
def site_name(context: Any) -> str:
    """A tag, since the page of a server error is rendered without any context."""
    return str((context.get("site_settings") or SiteSettings.cached()).name)


@register.simple_tag
def sends_mail() -> bool:
    return settings.SENDS_MAIL


@register.simple_tag
def offers_codes() -> bool:
    return ways.confirmation_is_required()


@register.simple_tag(takes_context=True)
def offers_passkeys(context: Any) -> bool:
    return ways.passkeys_work(context["request"])


@register.filter
def in_a_column(name: object) -> object:
    """Where a guest's name needs two lines, its number stays whole on the second."""
    found = re.fullmatch(rf"({GUEST})(\d+)", str(name))
    return format_html("{}<wbr>{}", *found.groups()) if found else name


@register.simple_tag(takes_context=True)
def way_in(context: Any, route: str) -> str:
    """The address of an account page that leads back here, or to where this one was leading."""
    request = context["request"]
    if request.path.startswith("/accounts/"):
        onward = request.GET.get("next", "")
    else:
        onward = request.get_full_path() if request.method == "GET" else ""
    return reverse(route, query={} if onward in ("", "/") else {"next": onward})


@register.simple_tag(takes_context=True)
def way_back(context: Any) -> str:
    """The page whose button was pressed, or nothing."""
    return page_of_button(context["request"]) if "request" in context else ""
