from http import HTTPStatus

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts import devices, guests, language
from accounts.actions import members
from accounts.banned import ban_page, has_same_password
from accounts.models import Sanction

_ENDED_LOGIN = "login_that_ended"


class BanNoticeMiddleware(MiddlewareMixin):
    """A ban has already ended the login. This says why, on the next page that its browser opens."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        session = request.session
        # Read first, as an ended login is wiped.
        login = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY, "")
        if login[0] is not None and not request.user.is_authenticated:
            session.flush()
            session[_ENDED_LOGIN] = login
        in_background = "HX-Request" in request.headers
        if in_background or _ENDED_LOGIN not in session:
            return None
        member_id, auth_hash = session.pop(_ENDED_LOGIN)
        ban = Sanction.objects.filter(member=member_id).ban()
        if ban is None or ban.member is None:
            return None
        return ban_page(request, ban, with_pass=has_same_password(ban.member, auth_hash))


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
        members.note_browser_language(request.user, translation.get_language_from_request(request))
        if request.user.is_guest:
            guests.renew_login(request)
        else:
            devices.remember(request, response, request.user)
        return response
