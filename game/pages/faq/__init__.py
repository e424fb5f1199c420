"""The questions and their answers, once, for the page and for its structured data."""

import json

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from game import features
from game.pages.faq import games, site
from game.pages.faq.question import PLAYING, Question, Topic

_OWN = {
    PLAYING: games.PLAYING,
    Topic(20, "points", _("Points and matches")): games.POINTS,
    Topic(30, "table", _("At the table")): site.AT_THE_TABLE,
    Topic(70, "winning", _("Gold and ratings")): site.WINNING,
    Topic(100, "trust", _("Bots, fairness and your data")): site.TRUST,
}


def topics() -> list[tuple[Topic, tuple[Question, ...]]]:
    """A feature's faq.py has a `TOPIC` and `QUESTIONS`, which follow those that it builds on."""
    found: dict[Topic, tuple[Question, ...]] = dict(_OWN)
    for faq in reversed(features.modules("faq")):
        if faq.__name__ != __name__:
            found[faq.TOPIC] = found.get(faq.TOPIC, ()) + faq.QUESTIONS
    return sorted(found.items(), key=lambda each: each[0].position)


def structured_data() -> SafeString:
    """A schema.org FAQPage, as JSON that is safe inside a script element."""
    questions = [
        {
            "@type": "Question",
            "name": str(entry.question),
            "acceptedAnswer": {"@type": "Answer", "text": entry.answer},
        }
        for _topic, entries in topics()
        for entry in entries
    ]
    page = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions}
    return mark_safe(json.dumps(page, ensure_ascii=False).replace("<", r"\u003c"))
