"""What the operator sets on the site itself, and not in its environment."""

from datetime import time
from typing import Self

from django.conf import settings
from django.core.cache import cache
from django.db import InterfaceError, OperationalError, models
from django.utils.translation import gettext_lazy as _

from accounts.text import search_key

DEFAULT_NAME = "Batak"
LONGEST_ANNOUNCEMENT = 200  # It stands above the cards, on a phone too.
LONGEST_LEGAL_TEXT = 50_000

CACHE_KEY = "site_settings"
CACHE_SECONDS = 5  # A change empties the cache. This is for when that is lost in an outage.


class SiteSettings(models.Model):
    """One row, or none until something is set."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(_("The site's name"), max_length=30, default=DEFAULT_NAME)
    operator_name = models.CharField(_("Who runs it"), max_length=100, blank=True)
    operator_address = models.CharField(_("Postal address"), max_length=300, blank=True)
    operator_email = models.EmailField(_("E-mail address for contact"), blank=True)
    announcement_tr = models.CharField(_("In Turkish"), max_length=LONGEST_ANNOUNCEMENT, blank=True)
    announcement_en = models.CharField(_("In English"), max_length=LONGEST_ANNOUNCEMENT, blank=True)
    evening_at = models.TimeField(_("The evening tournament starts at"), default=time(21))
    paused_at = models.DateTimeField(null=True)  # Since then, no match has started.
    backed_up_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "site settings"
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_site"),)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def stored(cls) -> Self:
        return cls.objects.first() or cls()

    @classmethod
    def cached(cls) -> Self:
        """For every page, even those that are served while the database is away."""
        found: Self | None = cache.get(CACHE_KEY)
        if found is None:
            try:
                found = cls.stored()
            except (OperationalError, InterfaceError):
                found = cls()
            cache.set(CACHE_KEY, found, CACHE_SECONDS)
        return found

    @property
    def operator(self) -> dict[str, str]:
        """What is left blank here comes from the environment."""
        return {
            detail: getattr(self, f"operator_{detail}") or otherwise
            for detail, otherwise in settings.OPERATOR.items()
        }

    def file_name(self, ending: str) -> str:
        """For a download: "Kahve Köşesi" gives kahve-kosesi-ENDING."""
        return "-".join([*search_key(self.name).split(), ending])

    def announcement_in(self, language: str) -> str:
        """One in the other language is better than none."""
        texts = {"tr": self.announcement_tr, "en": self.announcement_en}
        return texts.get(language) or self.announcement_tr or self.announcement_en


class LegalText(models.Model):
    """The operator's own words for one page, in one language."""

    class Page(models.TextChoices):
        TERMS = "terms", _("Terms")
        PRIVACY = "privacy", _("Privacy")

    page = models.CharField(max_length=10, choices=Page)
    language = models.CharField(max_length=10, choices=settings.LANGUAGES)
    text = models.TextField(max_length=LONGEST_LEGAL_TEXT)
    changed_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("page", "language"), name="one_legal_text"),)

    def __str__(self) -> str:
        return f"{self.page} in {self.language}"

    @classmethod
    def shown(cls, page: str, language: str) -> Self | None:
        """The same terms hold for everyone, so one language stands in for the other."""
        texts = cls.objects.filter(page=page)
        return max(texts, key=lambda text: text.language == language, default=None)

    def blocks(self) -> list[tuple[bool, str]]:
        """Each with whether it is a heading, which is a line that starts with #."""
        lines = (f"\n{line}\n" if line.startswith("#") else line for line in self.text.split("\n"))
        blocks = filter(None, map(str.strip, "\n".join(lines).split("\n\n")))
        return [(block[0] == "#", text) for block in blocks if (text := block.lstrip("# "))]
