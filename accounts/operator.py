"""Who runs the site, and how to reach them."""

from django.conf import settings
from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import Member, SiteSettings

PERMISSION = "accounts.change_sitesettings"


def accounts() -> QuerySet[Member]:
    """Those who may open the operator's pages."""
    return Member.objects.with_perm(PERMISSION)


class Mailbox(Struct, frozen=True):
    """All that a mail to the operator needs, so that a copy serves while the database is away."""

    addresses: tuple[str, ...]
    language: str
    site_name: str

    @classmethod
    def of(cls, site: SiteSettings, superusers: list[Member]) -> "Mailbox":
        """The address for contact, or without one the superusers'."""
        named = site.operator["email"].strip()
        addresses = [named] if named else [each.email for each in superusers if each.email]
        language = superusers[0].reading_language if superusers else settings.LANGUAGE_CODE
        return cls(tuple(addresses), language, site.name)


def mailbox() -> Mailbox:
    superusers = Member.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    return Mailbox.of(SiteSettings.stored(), list(superusers))
