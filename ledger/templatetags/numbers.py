"""Amounts for people to read. Only these filters group digits, so none reach a URL or a script."""

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext

register = template.Library()


@register.filter
def grouped(amount: int) -> str:
    return number_format(amount, force_grouping=True).replace("-", "−")


@register.filter
def signed(amount: int) -> str:
    return f"+{grouped(amount)}" if amount > 0 else grouped(amount)


@register.filter
def tenths(amount: int | None) -> str:
    """None is one that is yet to be worked out."""
    return "…" if amount is None else number_format(amount / 10, decimal_pos=1)


@register.filter
def percent_of(part: int, whole: int) -> str:
    if not whole:
        return "−"
    # Translators: Turkish puts the sign first.
    return gettext("{number}%").format(number=100 * part // whole)
