"""Questions about reports and sanctions."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import Question, Topic

TOPIC = Topic(90, "conduct", _("Reports and sanctions"))
QUESTIONS = (
    Question(
        "reported",
        _("What happens after I report someone?"),
        _(
            "A moderator reads what was said around that moment, and decides. Your inbox then "
            "tells you whether staff acted. The other player never learns who reported them, "
            "and deleting their account does not end the report."
        ),
    ),
    Question(
        "appeal",
        _("I was warned or banned unfairly. What can I do?"),
        _(
            "Appeal, once, under “Warnings and bans” in your settings. Another moderator "
            "answers, if the site has one. If you are banned from the site, log in as usual: "
            "the page that stops you lets you appeal, download your data or delete your account."
        ),
    ),
    Question(
        "fresh-start",
        _("Does deleting my account end a ban?"),
        _(
            "No. For %(record_days)s days we keep your sanctions, the reports about you and "
            "others' blocks, without your name. They hold again if you sign up with the same "
            "address, however you spell it. Nobody can take your name for %(name_days)s days."
        ),
    ),
    Question(
        "renamed",
        _("Why has my name changed?"),
        _(
            "Staff take away a name that insults or imitates someone, and tell you why. You "
            "keep everything else, and can choose a new name once. You can always log in with "
            "your e-mail address."
        ),
    ),
)
