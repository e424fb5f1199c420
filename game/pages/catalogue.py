"""Every public page: where it lives, and how it is named to readers and to search engines."""

from dataclasses import dataclass

from django.contrib.sitemaps import Sitemap
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from game.wording.cards import Text


@dataclass(frozen=True)
class Page:
    name: str
    route: str
    template: str
    title: Text
    description: Text
    mode: str = ""  # the game that it teaches

    @property
    def view_name(self) -> str:
        return f"pages:{self.name}"

    def get_absolute_url(self) -> str:
        """The address that answers in the reader's own language."""
        return reverse(self.view_name)

    def url_in(self, language: str | None) -> str:
        """The address that answers in `language`, whoever asks."""
        with translation.override(language):
            return reverse(self.view_name, current_app="pages-by-language")


WELCOME = Page(
    "welcome",
    "",
    "pages/welcome.html",
    _("Play Batak online: İhaleli, Gömmeli, Koz maça"),
    _(
        "Play İhaleli, Eşli ihaleli, Gömmeli or Koz maça with friends, with new people, "
        "or against bots. It is free, and there is nothing to install."
    ),
)

TOURNAMENTS = Page(
    "tournaments",
    "how-to-play/tournament/",
    "pages/tournaments.html",
    _("How to run a Batak tournament"),
    _(
        "An evening for your club, office or family, from one link. The site seats the "
        "players, and keeps the score."
    ),
)

LEARN = Page(
    "learn",
    "learn/",
    "lessons/index.html",
    _("Learn Batak by playing"),
    _(
        "Lessons of under a minute each, at a real table and without an account. After the "
        "first steps you are ready for a match."
    ),
)

GUIDES = (
    Page(
        "ihaleli",
        "how-to-play/ihaleli/",
        "pages/ihaleli.html",
        _("How to play İhaleli"),
        _(
            "Win the auction, name trump, and take the tricks you promised. One deal, "
            "step by step, with the cards on the table."
        ),
        mode="ihaleli",
    ),
    Page(
        "ihaleli-partners",
        "how-to-play/esli-ihaleli/",
        "pages/ihaleli_partners.html",
        _("How to play Eşli ihaleli"),
        _(
            "The auction game for two pairs. Bid for both of you, lay your partner's cards on "
            "the table, and play the two hands as one."
        ),
        mode="ihaleli-partners",
    ),
    Page(
        "gommeli",
        "how-to-play/gommeli/",
        "pages/gommeli.html",
        _("How to play Gömmeli"),
        _(
            "Batak for three. Win the auction, take the kitty, and bury the cards you do not "
            "want. One deal, step by step."
        ),
        mode="gommeli",
    ),
    Page(
        "kozmaca",
        "how-to-play/koz-maca/",
        "pages/kozmaca.html",
        _("How to play Koz maça"),
        _(
            "Spades are trump, and everyone bids in secret. Learn it step by step, from "
            "your first bid to nil and playing in pairs."
        ),
        mode="kozmaca",
    ),
    TOURNAMENTS,
    Page(
        "rules",
        "rules/",
        "pages/rules.html",
        _("The rules of Batak"),
        _(
            "Every coffee-house has its own Batak. Here is ours in full: bidding, play, "
            "points, clocks and prizes."
        ),
    ),
    Page(
        "tips",
        "tips/",
        "pages/tips.html",
        _("Batak tips and tactics"),
        _(
            "The cards are luck, and the rest is you. How to count a hand, when to draw "
            "trumps, and how to sink the declarer."
        ),
    ),
    Page(
        "glossary",
        "glossary/",
        "pages/glossary.html",
        _("Batak glossary"),
        _(
            "From trump to score sheet: the words you will hear at a Batak table, and "
            "what they mean."
        ),
    ),
    Page(
        "faq",
        "faq/",
        "pages/faq.html",
        _("Frequently asked questions"),
        _(
            "Short answers about Batak's rules, the clock, gold, ratings, bots, and "
            "whether the deal is fair."
        ),
    ),
)

FAIRNESS = Page(
    "fairness",
    "fairness/",
    "pages/fairness.html",
    _("Are the deals fair?"),
    _(
        "You need not take our word for it. Your browser checks every shuffle, and here "
        "you can check the record of any match."
    ),
)

SMALL_PRINT = (
    Page(
        "privacy",
        "privacy/",
        "pages/privacy.html",
        _("Privacy"),
        _("What we keep about you, why, who can see it, and how to download or delete it."),
    ),
    Page(
        "terms",
        "terms/",
        "pages/terms.html",
        _("Terms of use"),
        _(
            "The house rules: play is free, gold is not money, and everyone at the table "
            "deserves respect."
        ),
    ),
)

PAGES = (WELCOME, LEARN, *GUIDES, FAIRNESS, *SMALL_PRINT)


class PageSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = True
    alternates = True
    x_default = True

    def items(self) -> tuple[Page, ...]:
        return PAGES

    def location(self, item: Page) -> str:
        return item.url_in(get_language())
