"""Pages and sockets read the language from its cookie. A member's row keeps it for new devices."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation


def chosen_in(request: HttpRequest) -> str:
    """Blank if the browser's own preference is being followed."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def set_cookie(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
    )


def follow_the_page(request: HttpRequest, response: HttpResponseBase) -> None:
    """Who comes to a page under /en/, and has chosen no language, goes on in English."""
    named = translation.get_language_from_path(request.path_info)
    if named and not chosen_in(request) and named != translation.get_language_from_request(request):
        set_cookie(response, named)
