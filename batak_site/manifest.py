"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import SiteSettings

WALNUT = "#2b1a12"
ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("full-bleed", 512, "maskable"))


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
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
