from django.utils.translation import gettext_lazy as _

from game.engine.tournament import FEWEST_PLAYERS, MOST_PLAYERS
from game.pages.catalogue import TOURNAMENTS
from game.pages.faq.question import Question, Topic

NUMBERS = {"tournament_fewest": FEWEST_PLAYERS, "tournament_most": MOST_PLAYERS}

TOPIC = Topic(50, "evenings", _("Tournaments and clubs"))
QUESTIONS = (
    Question(
        "evening-tournament",
        _("When can I meet everybody?"),
        _(
            "Come to the evening tournament, which the site holds every day. The home page shows "
            "its hour and who has joined. Tap “Remind me” to join it, or put it in your calendar. "
            "You can also come late."
        ),
        rule="tournaments",
    ),
    Question(
        "tournament",
        _("Can I run a tournament for my club, office or family?"),
        _(
            "Yes, for %(tournament_fewest)s to %(tournament_most)s players, in any game. Fill in "
            "one form and share its link. The site seats everyone in each round and keeps the "
            "standings. Only the organiser needs an account."
        ),
        page=TOURNAMENTS,
    ),
    Question(
        "tournament-late",
        _("What if someone comes late to a tournament, or leaves?"),
        _(
            "A latecomer joins at the next round, and a bot plays for one who is absent or leaves. "
            "Whoever has missed fewer rounds ranks higher, whatever the points."
        ),
        rule="tournaments",
    ),
    Question(
        "same-cards",
        _("What does “same cards” mean in a tournament?"),
        _(
            "Every table gets the same deals, and you are compared only with those who held your "
            "cards. So a poor hand played well can win. After each round you can see what every "
            "table bid and made."
        ),
        rule="tournaments",
    ),
)
