from http import HTTPStatus

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts import devices, guests, language
from accounts.models import Sanction

_ENDED_LOGIN = "ended_login"


def ban_page(request: HttpRequest, ban: Sanction) -> HttpResponse:
    return render(request, "account/banned.html", {"ban": ban}, status=403)


class BanNoticeMiddleware(MiddlewareMixin):
    """A ban has already ended the login. This says why, on the next page that its browser opens."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        member_id = request.session.get(SESSION_KEY)  # Read first, as an ended login is wiped.
        if member_id is not None and not request.user.is_authenticated:
            request.session.flush()
            request.session[_ENDED_LOGIN] = member_id
        in_background = "HX-Request" in request.headers
        if in_background or _ENDED_LOGIN not in request.session:
            return None
        ban = Sanction.objects.filter(member=request.session.pop(_ENDED_LOGIN)).ban()
        return ban_page(request, ban) if ban else None


class BrowserMiddleware(MiddlewareMixin):
    """What a browser keeps after it has been sent a page, and what it must not."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not is_page or response.status_code >= HTTPStatus.BAD_REQUEST:
            return response
        if not request.user.is_authenticated:
            language.follow_the_page(request, response)
            return response
        add_never_cache_headers(response)  # Or Back would show it after they have logged out.
        if request.user.is_guest:
            guests.renew_login(request)
        else:
            devices.remember(request, response, request.user)
        return response
