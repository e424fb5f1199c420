from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ChallengeReason(TextChoices):
    TOO_MANY_PUT_DOWN = (
        "too_many_put_down",
        _(
            "You have %(most)s unfinished challenges. Finish one of them first; "
            "the lobby lists them."
        ),
    )
