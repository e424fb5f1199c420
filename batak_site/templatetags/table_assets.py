from django import template
from django.templatetags.static import static

from game.views.tables.table import MODULES, STYLESHEETS

register = template.Library()


@register.simple_tag
def table_assets() -> list[str]:
    return [static(path) for path in (*STYLESHEETS, *MODULES)]
