"""Questions about friends and the inbox."""

from django.utils.translation import gettext_lazy as _

from accounts.models.friendships import MOST_FRIENDS, REQUESTS_IN_A_DAY
from game.friends.notices import INVITATION_LASTS
from game.pages.faq.question import WITH_OTHERS, Question

NUMBERS = {
    "most_friends": MOST_FRIENDS,
    "requests_in_a_day": REQUESTS_IN_A_DAY,
    "invitation_minutes": INVITATION_LASTS.seconds // 60,
}

TOPIC = WITH_OTHERS
QUESTIONS = (
    Question(
        "add-a-friend",
        _("How do I add a friend?"),
        _(
            "Tap a player at the table, open their profile, or type their name on the Friends "
            "page. Once they accept, you see them in the lobby, and every leaderboard can show "
            "just you and your friends. You both need an account."
        ),
        rule="friends",
    ),
    Question(
        "friend-link",
        _("My friend is not on the site yet. What do I send them?"),
        _(
            "Your link, from the Friends page. Whoever opens it becomes your friend, even if they "
            "sign up only afterwards. If it reaches strangers, replace it on the same page."
        ),
        rule="friends",
    ),
    Question(
        "invite-a-friend",
        _("How do I call a friend to my table?"),
        _(
            "Tap “Invite” under their name in the lobby. If you have no table, a private one "
            "opens. The invitation shows on whatever page they have open for "
            "%(invitation_minutes)s minutes, and one tap seats them."
        ),
        rule="friends",
    ),
    Question(
        "hide-online",
        _("Can I hide that I am online?"),
        _(
            "Yes, in your settings. You then look offline to your friends, and their "
            "invitations still reach you. Your name still shows at a public table."
        ),
        rule="friends",
    ),
    Question(
        "inbox",
        _("Where are my requests and notices?"),
        _(
            "In your inbox: tap your picture at the top of the page. A red number there says "
            "how many are new. They are kept for %(inbox_days)s days."
        ),
    ),
)
