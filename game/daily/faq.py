"""Questions about the daily match."""

from django.utils.translation import gettext_lazy as _

from game.engine.daily import BEST_DAYS, LENGTH
from game.pages.faq.question import Question, Topic

NUMBERS = {"daily_length": LENGTH, "daily_best_days": BEST_DAYS}

TOPIC = Topic(60, "daily", _("Daily match"))
QUESTIONS = (
    Question(
        "daily-match",
        _("What is the daily match?"),
        _(
            "A match of %(daily_length)s deals in which everyone has the same cards, the same "
            "seat and the same expert bots. So luck drops out, and the board shows who played "
            "best. There is a new one in each game at midnight, Istanbul time."
        ),
        rule="daily",
    ),
    Question(
        "daily-pause",
        _("Can I stop halfway through the daily match?"),
        _(
            "Yes. It has no clock, and waits where you left it, on any device. Finish it before "
            "midnight to be ranked. You cannot start it again."
        ),
        rule="daily",
    ),
    Question(
        "daily-score",
        _("How are my score and my streak counted?"),
        _(
            "Your score is the share of the other players that you beat, with the expert among "
            "them. The week's table adds up your best %(daily_best_days)s days. Your streak is "
            "the number of days in a row on which you finished a daily match in time, in any game."
        ),
        rule="daily",
    ),
    Question(
        "daily-missed",
        _("I missed a day. Can I still play it?"),
        _(
            "Yes, under Past days, and so can guests. It is not ranked, but you see where you "
            "would have come, and where the best player played differently."
        ),
        rule="daily",
    ),
)
