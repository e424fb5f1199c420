"""What the operator sets. Each change is logged, and a form that is sent twice changes nothing."""

from collections.abc import Mapping
from datetime import time

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from accounts.actions.staff import log
from accounts.models import Deed, LegalText, Member, SiteSettings
from accounts.models.site import CACHE_KEY


@transaction.atomic
def describe(staff: Member, **details: str) -> None:
    """The site's name, and who runs it."""
    if _change(**details):
        log(staff, Deed.DESCRIBE_SITE, None, f"“{details['name']}”")


@transaction.atomic
def set_evening(staff: Member, evening_at: time) -> None:
    if _change(evening_at=evening_at):
        log(staff, Deed.MOVE_EVENING, None, f"{evening_at:%H:%M}")


@transaction.atomic
def announce(staff: Member, announcement_tr: str = "", announcement_en: str = "") -> None:
    """Without a text, the announcement is taken down."""
    if _change(announcement_tr=announcement_tr, announcement_en=announcement_en):
        text = announcement_tr or announcement_en
        log(staff, Deed.ANNOUNCE if text else Deed.UNANNOUNCE, None, text and f"“{text}”")


@transaction.atomic
def set_paused(staff: Member, paused: bool) -> None:
    if paused != bool(_locked().paused_at):
        _change(paused_at=timezone.now() if paused else None)
        log(staff, Deed.PAUSE if paused else Deed.RESUME, None)


@transaction.atomic
def set_legal_texts(staff: Member, page: str, by_language: Mapping[str, str]) -> None:
    """A blank text is removed."""
    _locked()
    stored = LegalText.objects.filter(page=page)
    before = dict(stored.values_list("language", "text"))
    for language, text in by_language.items():
        if text != before.get(language, ""):
            stored.filter(language=language).delete()
            if text:
                stored.create(page=page, language=language, text=text, changed_at=timezone.now())
            log(staff, Deed.LEGAL_TEXT, None, f"/{language}/{page}/")


@transaction.atomic
def note_backup() -> None:
    _change(backed_up_at=timezone.now())


def _locked() -> SiteSettings:
    """No action that takes this row locks any other."""
    return SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]


def _change(**fields: object) -> bool:
    site = _locked()
    if all(getattr(site, name) == value for name, value in fields.items()):
        return False
    SiteSettings.objects.update(**fields)
    transaction.on_commit(lambda: cache.delete(CACHE_KEY))
    return True
