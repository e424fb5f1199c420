from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ReviewReason(TextChoices):
    TOO_MANY_REVIEWS = (
        "too_many_reviews",
        _("You can ask for %(most)s reviews in an hour. Try again later."),
    )
