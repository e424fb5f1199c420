from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import WITH_OTHERS, Question

TOPIC = WITH_OTHERS
QUESTIONS = (
    Question(
        "challenge",
        _("Can a friend play the cards that I had?"),
        _(
            "Yes. Finish a solo match, tap “Review” and then “Challenge a friend”, and send the "
            "link. They get your cards and the same bots, at any hour and without an account. Then "
            "you both see the results side by side, deal by deal."
        ),
        rule="challenges",
    ),
)
