from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from accounts.guests import ask_to_log_in, page_of_button
from accounts.models import Member
from game.refusals import RefusedError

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


def redirect_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page whose button was pressed."""
    return HttpResponseRedirect(page_of_button(request) or reverse(otherwise))


@contextmanager
def showing_refusal(where: HttpRequest | BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and is shown on the request's next page, or in the form."""
    try:
        yield
    except RefusedError as refusal:
        if isinstance(where, BaseForm):
            where.add_error(field, refusal.message)
        else:
            messages.error(where, refusal.message)
