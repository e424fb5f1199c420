import codecs
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def utf8_only(get_response: Handler) -> Handler:
    """Django refuses a form in another charset too, but its error page then trips over it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if declared := request.encoding:
            request.encoding = "utf-8"
            if codecs.lookup(declared).name != "utf-8":
                raise BadRequest("Requests must be in UTF-8.")
        return get_response(request)

    return middleware
