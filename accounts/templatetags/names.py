import re

from django import template
from django.utils.html import format_html

from accounts.names import GUEST

register = template.Library()


@register.filter
def in_a_column(name: object) -> object:
    """Where a guest's name needs two lines, its number stays whole on the second."""
    found = re.fullmatch(rf"({GUEST})(\d+)", str(name))
    return format_html("{}<wbr>{}", *found.groups()) if found else name
