"""Questions about what counts on the leaderboards."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import Question, Topic

TOPIC = Topic(80, "boards", _("Fair leaderboards"))
QUESTIONS = (
    Question(
        "what-counts",
        _("Why am I not on the rating, gold or wins board?"),
        _(
            "A game's rating board takes %(provisional_matches)s rated matches in that game, "
            "against anyone. The gold and wins boards are stricter, so that nobody can climb by "
            "beating their own accounts: they count a rated match only against bots and regulars. "
            "If anyone else plays against you, there must be more regulars than them among your "
            "opponents. Your own partner may be anyone. A match's result says if it was left out, "
            "and prizes are paid either way."
        ),
        rule="ratings",
    ),
    Question(
        "regulars",
        _("Who is a regular?"),
        _(
            "Someone who has played rated matches with %(people_to_meet)s different people, of "
            "whom %(established_to_meet)s had done the same; a site's first %(founders)s need only "
            "meet the people. To be a regular for you, they must also have played at least "
            "%(matches_apart)s of those matches without you, and more without you than with you."
        ),
    ),
    Question(
        "same-friends",
        _("Can I be rated if I always play with the same friends?"),
        _(
            "Yes, but only so far. In each game, all the opponents who are not regulars for you "
            "can raise or lower your rating by %(most_lift)s points together, and no more. A "
            "partner who is not a regular for you is taken to be rated at least "
            "%(starting_rating)s. Play against others or the bots as well, and your rating is "
            "free to move. Leaving a match always costs in full."
        ),
        rule="ratings",
    ),
    Question(
        "gold-board",
        _("Why does the gold board show less than I won?"),
        _(
            "It leaves out gold that you win from, or lose to, anyone who is not a regular for "
            "you. Of what you win from bots, it counts %(daily_gold_from_bots)s a day. Your "
            "wallet gets all of it."
        ),
    ),
    Question(
        "losing-on-purpose",
        _("What happens to those who lose on purpose?"),
        _(
            "When someone keeps winning gold from new accounts or from the same few people, our "
            "expert bot goes through the losers' moves, at private tables too. Playing badly is no "
            "offence: it looks for matches that were plainly given away, time after time, and "
            "shows them to a moderator. Nothing is punished unless a person decides so."
        ),
    ),
    Question(
        "cheated",
        _("I was cheated. Do I get my gold back?"),
        _(
            "Report the player for cheating. If a moderator finds that the match was fixed, you "
            "get back the gold and the rating that you lost in it. The cheats lose what they won, "
            "and leave the leaderboards."
        ),
    ),
)
