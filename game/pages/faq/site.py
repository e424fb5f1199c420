"""Questions about playing here."""

from django.utils.translation import gettext_lazy as _

from game.pages.catalogue import FAIRNESS
from game.pages.faq.question import Question

AT_THE_TABLE = (
    Question(
        "out-of-time",
        _("What if I run out of time?"),
        _(
            "The table moves for you: it passes in the auction, makes the smallest bid in Koz "
            "maça, names your longest suit as trump, or buries or plays your smallest cards. "
            "Miss %(turns_until_away)s turns in a row, and you get only %(away_seconds)s "
            "seconds a move until you are back."
        ),
        rule="clocks",
    ),
    Question(
        "take-back",
        _("Can I take a move back, or play without a clock?"),
        _(
            "Yes, in a solo match. It has no clock, the arrow at the top takes your move back, and "
            "the menu can leave the coach on. A match with a hint or a move taken back counts for "
            "nothing."
        ),
        rule="practice",
    ),
    Question(
        "faster",
        _("Can we play faster?"),
        _(
            "Yes. When you open a table for any game, you can choose %(calm_seconds)s, "
            "%(normal_seconds)s or %(fast_seconds)s seconds a move, with no extra time."
        ),
        rule="clocks",
    ),
    Question(
        "connection",
        _("What if I lose my connection?"),
        _(
            "Come back within %(takeover_seconds)s seconds and you carry on, though your "
            "clock runs meanwhile. After that a bot plays for you, and its points are "
            "yours. Once you return, you play again from the next deal."
        ),
        rule="connection",
    ),
    Question(
        "nobody-there",
        _("What if we all lose our connection, or I close a solo match?"),
        _(
            "The match waits: no clock runs and no bot moves until the first of you is back. "
            "A table waits %(unwatched_minutes)s minutes. A solo match or a challenge waits a "
            "week, and the lobby lists it."
        ),
        rule="nobody-there",
    ),
    Question(
        "alone",
        _("What if nobody else is online?"),
        _(
            "You still play. Without a stake, quick play starts within "
            "%(quick_start_seconds)s seconds with bots in the free seats, and people who come "
            "later take over from them. For up to %(highest_bot_stake)s gold, bots come within "
            "%(gold_start_seconds)s seconds. For more, you can practise while you wait for people."
        ),
        rule="company",
    ),
    Question(
        "own-table",
        _("Will strangers join the table that I open for my friends?"),
        _(
            "No. It is private unless you make it public, so only those who have its link can sit "
            "down. It waits until you start it."
        ),
        rule="company",
    ),
    Question(
        "guests",
        _("Can I play without signing up?"),
        _(
            "Yes, as a guest, against bots or at any table without gold. A guest has no gold "
            "or rating, and chats with emojis and ready phrases. If you sign up, you keep your "
            "matches and your seat. A guest who stays away for %(guest_days)s days is deleted."
        ),
    ),
    Question(
        "friends",
        _("How do I play with my friends?"),
        _(
            "Open a private table and send them its link. It is not listed in the lobby, "
            "so only those with the link can find it."
        ),
    ),
    Question(
        "abuse",
        _("What can I do about a rude player?"),
        _(
            "Mute or block them, and you will not see their messages; quick play does not "
            "seat you with someone you have blocked. You can also report a message or a "
            "player to the moderators."
        ),
    ),
    Question(
        "install",
        _("Is there an app for my phone?"),
        _(
            "You do not need one, since the table runs in your browser. To open it like "
            "an app, choose “Add to Home Screen” in the browser's menu."
        ),
    ),
)

WINNING = (
    Question(
        "gold",
        _("What is gold, and can I buy it?"),
        _(
            "Gold is only for play. Nobody can buy it, turn it into money or pass it on. "
            "You start with %(welcome_gold)s, and can collect %(daily_gold)s more each "
            "day; if that leaves you under %(daily_fills_up_to)s, we make up the "
            "difference."
        ),
        rule="gold",
    ),
    Question(
        "ties",
        _("Who wins the gold, and what about a tie?"),
        _(
            "Second place gets its stake back, and the winner takes all the other stakes, "
            "less %(site_percent)s percent for the site. Players on equal points pool the "
            "prizes of their places and split them evenly, rounded down."
        ),
        rule="prizes",
    ),
    Question(
        "ratings",
        _("How do ratings work?"),
        _(
            "You have one for each game, and another where it is played in pairs. Each starts "
            "at %(starting_rating)s, and moves with your place and the strength of your "
            "opponents; leaving a match never raises it. Only public tables for gold count, "
            "and a rating is provisional for its first %(provisional_matches)s matches."
        ),
        rule="ratings",
    ),
)

TRUST = (
    Question(
        "bots",
        _("Can the bots see my cards?"),
        _(
            "No. A bot is given only what a person in its seat would see, and even an "
            "expert has to guess where the other cards lie. Bots are always marked as "
            "bots, and sit only at tables with a stake of %(highest_bot_stake)s gold or "
            "less."
        ),
        rule="gold",
    ),
    Question(
        "fair-deal",
        _("Is the deal fair?"),
        _(
            "The shuffle is built so that we cannot choose your cards. When a match "
            "starts, the server fixes a secret for each deal and sends your browser its "
            "fingerprint. Only then does each player's browser add a random value of its "
            "own. The order of the cards follows from all of them together."
        ),
        rule="shuffle",
    ),
    Question(
        "checking",
        _("Can I check that for myself?"),
        _(
            "Your browser does, after every deal: look for the tick on the score sheet. You "
            "can also download a match's record and have it checked. Neither can show that "
            "nobody looked at the cards, that players did not collude, or that no member at "
            "the table was secretly the site's own."
        ),
        page=FAIRNESS,
    ),
    Question(
        "my-data",
        _("How do I download my data, or delete my account?"),
        _(
            "Both are in your settings. Deleting removes your name, e-mail address, gold, "
            "ratings and chat. Your matches and past wallet entries stay, without your "
            "name."
        ),
    ),
)
