from django import template

from accounts.models import SiteSettings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    """A tag, since the page of a server error is rendered without any context."""
    return SiteSettings.cached().name
