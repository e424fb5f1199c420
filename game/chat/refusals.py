from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ChatReason(TextChoices):
    EMPTY = "empty", _("There is nothing to send.")
    TOO_LONG = "too_long", _("A message has at most %(most)s characters. Shorten it a little.")
    TOO_FAST = "too_fast", _("Not so fast. You can write again in %(seconds)s s.")
    SEATED_ONLY = "seated_only", _("Only those who sit at this table can chat here.")
    PHRASES_ONLY = (
        "phrases_only",
        _(
            "Your hand lies open, so until the deal ends you can send only "
            "emojis and fixed phrases."
        ),
    )
    GUEST_NO_TEXT = (
        "guest_no_text",
        _("Guests chat with emojis and phrases. Sign up to write your own."),
    )
