from typing import Any

import msgspec
from django.http import HttpResponse
from django.views.i18n import JavaScriptCatalog


class BareCatalog(JavaScriptCatalog):
    """The table's strings alone. Django's formats and functions would weigh on its first load."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        script = b"globalThis.catalogue = %b;\n" % msgspec.json.encode(context["catalog"])
        return HttpResponse(script, "text/javascript; charset=utf-8")
