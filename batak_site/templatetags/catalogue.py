from django import template
from django.urls import reverse
from django.utils.translation import get_language

from batak_site import static_files

register = template.Library()


@register.simple_tag
def catalogue_url() -> str:
    """Of the scripts' translations."""
    return reverse(
        "translations", query={"language": get_language(), "edition": static_files.edition()}
    )
