import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import LegalText, SiteSettings
from accounts.rate_limits import MINUTE, RateLimit, by_address
from game.pages import charts, faq, glossary
from game.pages.catalogue import GUIDES, LEARN, WELCOME, Page
from game.pages.checking import RecordForm
from game.pages.examples import gommeli, ihaleli, ihaleli_partners, kozmaca
from game.pages.happening import happening
from game.pages.numbers import numbers
from game.tables.views.lobby import lobby
from game.wording.games import modes


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return lobby(request) if request.user.is_authenticated else show(request, WELCOME)


@require_safe
def show(request: HttpRequest, page: Page) -> HttpResponse:
    if page is WELCOME:
        return _render(request, page, **happening(request.user))
    if page.name in LegalText.Page.values:
        return _render(request, page, own_text=LegalText.shown(page.name, get_language()))
    return _render(request, page)


@require_http_methods(["GET", "HEAD", "POST"])
@RateLimit("check_record", 20, MINUTE).on_posts(by_address)
def check_record(request: HttpRequest, page: Page) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    records = [checked.record for checked in form.checked] if form.is_valid() else []
    return _render(request, page, form=form, records=msgspec.to_builtins(records))


def _render(request: HttpRequest, page: Page, **extra: object) -> HttpResponse:
    """Charts, examples and answers are worked out only if the page's template asks for them."""
    absolute = request.build_absolute_uri
    alternates = {code: absolute(page.url_in(code)) for code, _ in settings.LANGUAGES}
    context = {
        **numbers(),
        "public_page": page,
        "guides": (LEARN, *GUIDES),
        # In seconds, and None is until the process ends. The other pages have forms or settings.
        "text_kept_for": None if page in GUIDES and not settings.DEBUG else 0,
        "canonical": absolute(request.path),
        "alternates": alternates | {"x-default": absolute(page.get_absolute_url())},
        "modes": modes,
        "charts": charts,
        "ihaleli": ihaleli,
        "ihaleli_partners": ihaleli_partners,
        "gommeli": gommeli,
        "kozmaca": kozmaca,
        "faq": faq,
        "glossary": glossary,
        "operator": SiteSettings.cached().operator,
        "chat_days": settings.CHAT_RETENTION_DAYS,
        "backup_days": settings.BACKUP_DAYS,
        **extra,
    }
    return render(request, page.template, context)
