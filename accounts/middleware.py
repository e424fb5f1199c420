from http import HTTPStatus

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts import banned, devices, guests, language, logins
from accounts.actions import members
from accounts.models import Sanction

_ENDED_LOGIN = "login_that_ended"


class BanNoticeMiddleware(MiddlewareMixin):
    """A ban has already ended the login. This says why, on the next page that its browser opens.

    A guest has no password, and so is logged in again here once the ban is over.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        session = request.session
        # Read first, as an ended login is wiped.
        login = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY, "")
        if login[0] is not None and not request.user.is_authenticated:
            session.flush()
            session[_ENDED_LOGIN] = login
        if request.headers.get("X-Requested-With") == "fetch":  # in the background
            return None
        ban = None
        if _ENDED_LOGIN in session:
            member_id, auth_hash = session.pop(_ENDED_LOGIN)
            ban = Sanction.objects.filter(member=member_id).ban()
            member = banned.with_same_password(member_id, auth_hash)
            if member and (ban or member.is_guest):
                banned.give_pass(request, member)
        holder = banned.holder_of_pass(request)
        if holder and holder.is_guest and not holder.sanctions.ban():
            guests.log_in(request, holder)
        return banned.ban_page(request, ban) if ban and not _is_an_appeal(request) else None


def _is_an_appeal(request: HttpRequest) -> bool:
    """Its text would be lost, and its answer shows the ban too."""
    route = is_valid_path(request.path_info)
    return bool(route and route.url_name == "appeal")


class BrowserMiddleware(MiddlewareMixin):
    """What a browser keeps after it has been sent a page, and what it must not."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not is_page or response.status_code >= HTTPStatus.BAD_REQUEST:
            return response
        if request.method == "POST" and (member := banned.shown_to_be(request)):
            members.note_browser_language(member, translation.get_language_from_request(request))
        if not request.user.is_authenticated:
            language.follow_the_page(request, response)
            return response
        add_never_cache_headers(response)  # Or Back would show it after they have logged out.
        if request.user.is_guest:
            guests.renew_login(request)
        else:
            devices.remember(request, response, request.user)
        # A guest who has signed up may confirm their address in another browser.
        if not request.user.is_guest or request.user.wanted_name:
            logins.note_use(request)
        return response
