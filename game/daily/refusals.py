from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class DailyReason(TextChoices):
    GUEST_NO_DAILY = (
        "guest_no_daily",
        _("Today's match is for members. Guests can play the past days."),
    )
