from typing import Any

from django import template
from django.urls import reverse

from accounts.guests import page_of_button

register = template.Library()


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
