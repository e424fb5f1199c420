from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def duration(seconds: int) -> str:
    """In the largest unit of which it has at least two. Django's `timesince` stops at minutes."""
    units = ((86_400, _("%(count)s days")), (3600, _("%(count)s h")), (60, _("%(count)s min")))
    for length, wording in units:
        if seconds >= 2 * length:
            return wording % {"count": seconds // length}
    return _("%(count)s s") % {"count": seconds}
