"""Questions about the rules."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import Question

PLAYING = (
    Question(
        "players",
        _("How many people play Batak?"),
        _(
            "Usually %(players)s, with %(hand_size)s cards each. Gömmeli is for "
            "%(gommeli_players)s, with %(gommeli_hand_size)s each. If you are short of "
            "people, bots take the free seats."
        ),
        rule="basics",
    ),
    Question(
        "two-games",
        _("How do the games differ?"),
        _(
            "In İhaleli one player wins an auction, names trump, and is the only one with a "
            "bid to make. Eşli ihaleli is the same in pairs, and Gömmeli is for three, with a "
            "kitty for the declarer. In Koz maça spades are always trump and everyone has a "
            "bid of their own, alone or in pairs."
        ),
    ),
    Question(
        "lowest-bid",
        _("What is the lowest bid?"),
        _(
            "The auction opens at %(lowest_auction_bid)s in İhaleli, at %(pairs_lowest_bid)s "
            "in Eşli ihaleli and at %(gommeli_lowest_bid)s in Gömmeli. In Koz maça you bid "
            "nil or at least %(lowest_sealed_bid)s, unless the host allows small bids."
        ),
        rule="auction",
    ),
    Question(
        "all-pass",
        _("What if everyone passes?"),
        _(
            "The cards are not dealt again. The player who spoke first names trump, and has "
            "to take %(forced_contract)s tricks in İhaleli, %(pairs_forced_contract)s with "
            "their partner in Eşli ihaleli, or %(gommeli_forced_contract)s in Gömmeli. In Koz "
            "maça you cannot pass."
        ),
        rule="auction",
    ),
    Question(
        "leading-trumps",
        _("When may I lead a trump?"),
        _(
            "In the games with an auction, once somebody has played a trump in that deal, or "
            "when you hold nothing else. The host can switch this rule off. In Koz maça you "
            "may lead spades whenever you like, except under coffee-house rules."
        ),
        rule="breaking-trumps",
    ),
    Question(
        "following",
        _("Do I have to follow suit, and to raise?"),
        _(
            "You always follow suit if you can. In the games with an auction you must also "
            "beat the trick when you can, even over your partner, and play a trump when you "
            "are out of the suit. Koz maça asks that only under coffee-house rules."
        ),
        rule="strict-play",
    ),
    Question(
        "open-hand",
        _("Why is my partner playing my cards?"),
        _(
            "In Eşli ihaleli the declarer's partner lays their hand open, and the declarer "
            "plays it. If the declarer is a bot or is away, it is the other way round, and "
            "you play both. A host who wants none of this can switch the open hand off."
        ),
        rule="open-hand",
    ),
    Question(
        "burying",
        _("Which cards may I bury in Gömmeli?"),
        _(
            "Any %(kitty_size)s, trumps and cards from the kitty included. They count for "
            "nobody, and the others see them only after the deal. At a “Kanlı” table you bury "
            "before you get the kitty."
        ),
        rule="burying",
    ),
    Question(
        "claim",
        _("When can I say “The rest are mine”?"),
        _(
            "The button appears when it is your lead and you are certain to take every trick "
            "that is left, wherever the other cards are. It saves time, and never changes "
            "what those tricks are worth."
        ),
        rule="claim",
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

POINTS = (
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
        "yan-batar",
        _("What is Yan batar?"),
        _(
            "A house rule of Koz maça that punishes bidding too low. The host sets a limit of "
            "%(overtrick_limits)s extra tricks, and whoever reaches it has missed their bid."
        ),
        rule="house-rules",
    ),
    Question(
        "no-trick",
        _("What if I take no trick?"),
        _(
            "In İhaleli you score %(no_trick)s; a declarer loses the contract instead. In "
            "Gömmeli you lose the value of the contract, and so does a pair without a trick "
            "in Eşli ihaleli. In Koz maça you have simply missed your bid, unless it was nil."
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
