"""The questions and their answers, once, for the page and for its structured data."""

import json
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from game.pages.catalogue import FAIRNESS, Page
from game.pages.numbers import numbers
from game.pages.wording import Text


class Question(NamedTuple):
    anchor: str
    question: Text
    answer_format: Text
    rule: str = ""  # the anchor on the rules page that says more
    page: Page | None = None  # or another page that does

    @property
    def answer(self) -> str:
        return self.answer_format % numbers()


class Topic(NamedTuple):
    anchor: str
    title: Text
    questions: tuple[Question, ...]


_PLAYING = (
    Question(
        "players",
        _("How many people play Batak?"),
        _(
            "Our tables seat %(players)s, and each player gets %(hand_size)s cards. If "
            "you are short of people, bots take the free seats."
        ),
        rule="basics",
    ),
    Question(
        "two-games",
        _("How do İhaleli and Koz maça differ?"),
        _(
            "In İhaleli one player wins an auction, names trump, and is the only one with "
            "a bid to make. In Koz maça spades are always trump, everyone has a bid of "
            "their own, and you can play in pairs."
        ),
    ),
    Question(
        "lowest-bid",
        _("What is the lowest bid?"),
        _(
            "The İhaleli auction opens at %(lowest_auction_bid)s. In Koz maça you bid at "
            "least %(lowest_sealed_bid)s, unless you go nil. The top bid is "
            "%(highest_bid)s in both."
        ),
        rule="auction",
    ),
    Question(
        "all-pass",
        _("What if everyone passes?"),
        _(
            "The cards are not dealt again. The player who spoke first gets a contract of "
            "%(forced_contract)s tricks, and names trump. In Koz maça you cannot pass."
        ),
        rule="auction",
    ),
    Question(
        "leading-trumps",
        _("When may I lead a trump?"),
        _(
            "In İhaleli, once somebody has played a trump in that deal, or when you hold "
            "nothing else. The host can switch this rule off. In Koz maça you may lead "
            "spades whenever you like, except under coffee-house rules."
        ),
        rule="breaking-trumps",
    ),
    Question(
        "following",
        _("Do I have to follow suit, and to raise?"),
        _(
            "You always follow suit if you can. In İhaleli you must also beat the trick "
            "when you can, and play a trump when you are out of the suit. Koz maça asks "
            "that only under coffee-house rules."
        ),
        rule="strict-play",
    ),
    Question(
        "nil",
        _("What is nil?"),
        _(
            "A Koz maça bid to take no trick at all. It scores %(nil_made)s if you manage "
            "it, and %(nil_missed)s if even one trick comes your way."
        ),
        rule="kozmaca-points",
    ),
    Question(
        "surrender",
        _("What happens if I surrender?"),
        _(
            "Only Koz maça has surrender. The deal stops, and you and the player opposite "
            "lose your bids. For the other two, only the tricks already won count. The "
            "match goes on, but at a table for gold you can no longer win a prize, and in "
            "pairs neither can your partner."
        ),
        rule="surrender",
    ),
)

_POINTS = (
    Question(
        "missed-bid",
        _("What does a missed bid cost?"),
        _(
            "You lose %(per_trick)s points for every trick you bid, however close you "
            "came. The tricks you did take earn nothing."
        ),
        rule="ihaleli-points",
    ),
    Question(
        "no-trick",
        _("What if I take no trick?"),
        _(
            "In İhaleli you score %(no_trick)s; a declarer loses the contract instead. In "
            "Koz maça you have simply missed your bid, unless it was nil."
        ),
        rule="ihaleli-points",
    ),
    Question(
        "length",
        _("How long is a match?"),
        _(
            "The host chooses %(lengths)s deals; the usual number is %(default_length)s. "
            "The highest total at the end wins. For a quick try, play a single deal "
            "against the bots."
        ),
        rule="basics",
    ),
)

_AT_THE_TABLE = (
    Question(
        "out-of-time",
        _("What if I run out of time?"),
        _(
            "The table moves for you: it passes in the auction, bids %(timeout_bid)s in "
            "Koz maça, names your longest suit as trump, or plays your smallest legal "
            "card. Miss %(turns_until_away)s turns in a row, and you get only "
            "%(away_seconds)s seconds a move until you are back."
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

_WINNING = (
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
            "Second place gets its stake back, and the winner takes the other three "
            "stakes, less %(site_percent)s percent for the site. Players on equal points "
            "pool the prizes of their places and split them evenly, rounded down."
        ),
        rule="prizes",
    ),
    Question(
        "ratings",
        _("How do ratings work?"),
        _(
            "You have one for İhaleli, one for classic Koz maça and one for pairs. Each "
            "starts at %(starting_rating)s, and moves with your place and the strength of "
            "your opponents. Only public tables for gold count, and a rating is "
            "provisional for its first %(provisional_matches)s matches."
        ),
        rule="ratings",
    ),
)

_TRUST = (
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

TOPICS = (
    Topic("playing", _("Playing the game"), _PLAYING),
    Topic("points", _("Points and matches"), _POINTS),
    Topic("table", _("At the table"), _AT_THE_TABLE),
    Topic("winning", _("Gold and ratings"), _WINNING),
    Topic("trust", _("Bots, fairness and your data"), _TRUST),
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
