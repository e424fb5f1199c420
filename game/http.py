from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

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


def button_about(
    find: Callable[[View], View], page: str, sent_back: Collection[object], then: str = ""
) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """For a button about a thing with a code. `find` looks it up, and the view gets it.

    A refusal is shown on the page named `then`, or for a reason in `sent_back` on its own `page`.
    """

    def decorate(act: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @button_login_required
        @find
        @wraps(act)
        def answer(request: MemberRequest, thing: Any) -> HttpResponse:
            try:
                return act(request, thing) or redirect(then or page, thing.code)
            except RefusedError as refusal:
                messages.error(request, refusal.message)
                return redirect(page if refusal.reason in sent_back else then or page, thing.code)

        return answer

    return decorate
