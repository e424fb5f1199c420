"""Questions about notifications."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import WITH_OTHERS, Question

TOPIC = WITH_OTHERS
QUESTIONS = (
    Question(
        "notifications",
        _("Can the site tell me when my friends are playing?"),
        _(
            "Yes. Turn on notifications in your settings, or while you wait at a table. You then "
            "hear of invitations, friends who are waiting, your turn and your tournaments, even "
            "with the site closed. You choose the kinds, the quiet hours and how many a day. On "
            "an iPhone, first add the site to your Home Screen."
        ),
    ),
)
