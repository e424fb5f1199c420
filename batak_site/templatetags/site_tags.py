from collections.abc import Iterator
from typing import Any

from django import template
from django.core.paginator import Page
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from batak_site import static_files

register = template.Library()


@register.simple_tag
def catalogue_url() -> str:
    """Of the scripts' translations."""
    return reverse(
        "translations", query={"language": get_language(), "edition": static_files.edition()}
    )


@register.filter
def duration(seconds: int) -> str:
    """In the largest unit of which it has at least two. Django's `timesince` stops at minutes."""
    units = ((86_400, _("%(count)s days")), (3600, _("%(count)s h")), (60, _("%(count)s min")))
    for length, wording in units:
        if seconds >= 2 * length:
            return wording % {"count": seconds // length}
    return _("%(count)s s") % {"count": seconds}


@register.filter
def nearby_pages(page: Page[Any]) -> Iterator[str | int]:
    """Few enough for one row on a phone."""
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
