from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from accounts.guests import ask_to_log_in, page_of_button
from accounts.models import Member
from game.models import Status, Table
from game.models.tables import silence_limit

View = Callable[..., HttpResponse]


def button_login_required(view: View) -> View:
    """After the login, the browser goes back to the page that has the button."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return view(request, **kwargs) if request.user.is_authenticated else ask_to_log_in(request)

    return admit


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
    return HttpResponseRedirect(page_of_button(request) or reverse(otherwise))
