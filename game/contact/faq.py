from django.utils.translation import gettext_lazy as _

from game.contact.models import KEPT_FOR
from game.moderation import faq
from game.pages.faq.question import Question

NUMBERS = {"enquiry_days": KEPT_FOR.days}
TOPIC = faq.TOPIC
QUESTIONS = (
    Question(
        "contact",
        _("How do I reach whoever runs this site?"),
        _(
            "Choose “Write to us” at the foot of any page, or on a phone under “More”. You need no "
            "account for it, so it also works when you cannot log in."
        ),
    ),
)
