"""The questions and their answers, once, for the page and for its structured data."""

import json

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from game.challenges.faq import CHALLENGES
from game.clubs.faq import CLUBS
from game.daily.faq import DAILY_MATCH
from game.friends.faq import FRIENDS
from game.moderation.faq import CONDUCT
from game.pages.faq.games import PLAYING, POINTS
from game.pages.faq.question import Topic
from game.pages.faq.site import AT_THE_TABLE, TRUST, WINNING
from game.profiles.faq import BOARDS
from game.reviews.faq import PROGRESS
from game.tournaments.faq import EVENINGS

TOPICS = (
    Topic("playing", _("Playing the game"), PLAYING + PROGRESS),
    Topic("points", _("Points and matches"), POINTS),
    Topic("table", _("At the table"), AT_THE_TABLE),
    Topic("company", _("Playing with others"), FRIENDS + CHALLENGES),
    Topic("evenings", _("Tournaments and clubs"), EVENINGS + CLUBS),
    Topic("daily", _("Daily match"), DAILY_MATCH),
    Topic("winning", _("Gold and ratings"), WINNING),
    Topic("boards", _("Fair leaderboards"), BOARDS),
    Topic("conduct", _("Reports and sanctions"), CONDUCT),
    Topic("trust", _("Bots, fairness and your data"), TRUST),
)


def structured_data() -> SafeString:
    """A schema.org FAQPage, as JSON that is safe inside a script element."""
    questions = [
        {
            "@type": "Question",
            "name": str(entry.question),
            "acceptedAnswer": {"@type": "Answer", "text": entry.answer},
        }
        for topic in TOPICS
        for entry in topic.questions
    ]
    page = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions}
    return mark_safe(json.dumps(page, ensure_ascii=False).replace("<", r"\u003c"))
