from django.utils.translation import gettext_lazy as _

from game.pages.catalogue import TOURNAMENTS
from game.pages.faq.question import Question
from game.tournaments import faq as tournaments

TOPIC = tournaments.TOPIC
QUESTIONS = (
    Question(
        "club",
        _("We play every week. Can the site keep a table for the season?"),
        _(
            "Yes: found a club, and share its link. Its page has the coming and past evenings, and "
            "adds them up. An evening gives you one point for playing, and one for each player "
            "who finished below you."
        ),
        page=TOURNAMENTS,
    ),
    Question(
        "club-limits",
        _("Who can see and join a club?"),
        _(
            "Anyone who has its link, until its manager shuts it to newcomers. The manager may "
            "also list it on the Tournaments page, for anyone to find. Joining takes an account, "
            "but guests can play in its evenings."
        ),
        page=TOURNAMENTS,
    ),
)
