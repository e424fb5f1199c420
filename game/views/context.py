from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import Member
from game.models import Status, Table
from game.models.tables import silence_limit

# After a login, the browser would come back to a button's address with a GET.
button_login_required = login_required(redirect_field_name=None)


class MemberRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Member


def table_of(request: HttpRequest) -> Table | None:
    """Where the member sits, unless the match there is over and they want no other."""
    user = getattr(request, "user", None)  # An error page can come before the login is known.
    if user is None or not user.is_authenticated:
        return None
    in_use = Q(status__in=(Status.WAITING, Status.PLAYING)) | Q(seats__wants_rematch=True)
    return Table.objects.filter(in_use, seats__member=user).first()


def own_table(request: HttpRequest) -> dict[str, Any]:
    """So that every page can lead back to it."""
    return {"own_table": SimpleLazyObject(lambda: table_of(request))}


def held_seat(request: HttpRequest) -> dict[str, Any]:
    """For the pages about a match, which a player reads before deciding to play again."""
    if not request.user.is_authenticated:
        return {}
    table = Table.objects.filter(status=Status.FINISHED, seats__member=request.user).first()
    return {"finished_table": table, "silence_limit": silence_limit().total_seconds() * 1000}


def daily_gold(member: Member) -> int:
    """What the member could claim now."""
    return 0 if member.is_guest else member.wallet.daily_gold()


def redirect_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page whose button was pressed."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return HttpResponseRedirect(page if is_ours else reverse(otherwise))
