from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.i18n import JavaScriptCatalog

from batak_site import editions

SECONDS_KEPT = 60  # as long as a script whose address names no edition


class BareCatalog(JavaScriptCatalog):
    """The table's strings alone. Django's formats and functions would weigh on its first load."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """With `?language=`, it is the same for everyone, and so can be fetched before a login."""
        if (language := request.GET.get("language")) not in dict(settings.LANGUAGES):
            return super().get(request, *args, **kwargs)
        with translation.override(language):
            response = super().get(request, *args, **kwargs)
        for_good = editions.may_be_kept(request.GET.get("edition"))
        seconds = editions.SECONDS_KEPT if for_good else SECONDS_KEPT
        patch_cache_control(response, private=True, max_age=seconds)
        request.session.accessed = False  # or it would vary by cookie
        return response

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        script = b"globalThis.catalogue = %b;\n" % msgspec.json.encode(context["catalog"])
        return HttpResponse(script, "text/javascript; charset=utf-8")
