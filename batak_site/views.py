"""What browsers fetch beside the pages: the web manifest, and the scripts' translations."""

from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.models import SiteSettings
from batak_site import static_files

WALNUT = "#2b1a12"
ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("full-bleed", 512, "maskable"))

SECONDS_KEPT = 60  # as long as a script whose address names another edition


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs to put the site on its home screen."""
    icons = [
        {
            "src": static(f"site/icons/{name}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "name": SiteSettings.cached().name,
        "description": _("Play Batak online"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": WALNUT,
        "theme_color": WALNUT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


class BareCatalog(JavaScriptCatalog):
    """The table's strings alone. Django's formats and functions would weigh on its first load."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """With `?language=`, it is the same for everyone, and so can be fetched before a login."""
        if (language := request.GET.get("language")) not in dict(settings.LANGUAGES):
            return super().get(request, *args, **kwargs)
        with translation.override(language):
            response = super().get(request, *args, **kwargs)
        for_good = static_files.may_be_kept(request.GET.get("edition"))
        seconds = static_files.SECONDS_KEPT if for_good else SECONDS_KEPT
        patch_cache_control(response, private=True, max_age=seconds)
        request.session.accessed = False  # or it would vary by cookie
        return response

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        script = b"globalThis.catalogue = %b;\n" % msgspec.json.encode(context["catalog"])
        return HttpResponse(script, "text/javascript; charset=utf-8")
