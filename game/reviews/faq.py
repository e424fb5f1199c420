"""Questions about getting better."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import PLAYING, Question

TOPIC = PLAYING
QUESTIONS = (
    Question(
        "getting-better",
        _("How can I see whether I am getting better?"),
        _(
            "Ask for a review after a match. Your profile then shows, only to you, how many "
            "points you lose a deal in bidding and in play, match by match. It also sets you "
            "your costliest recent mistakes: choose again, and see what the expert would do."
        ),
    ),
)
