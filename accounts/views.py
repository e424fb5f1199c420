from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from accounts.actions import members


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie. A member's choice is also kept, for their other devices."""
    response = i18n.set_language(request)
    chosen = request.POST.get("language", "")
    if request.user.is_authenticated and chosen in dict(settings.LANGUAGES):
        members.choose_language(request.user, chosen)
    return response
