from collections.abc import Iterator
from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.filter
def nearby_pages(page: Page[Any]) -> Iterator[str | int]:
    """Few enough for one row on a phone."""
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
