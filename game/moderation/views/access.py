"""Who gets in, and how a staff page's buttons answer."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import second_factor
from accounts.models import Sanction
from game.http import redirect_back, showing_refusal

View = Callable[..., HttpResponse]


def staff_only(view: View, *permissions: str) -> View:
    """A visitor is sent to log in, and a member without the rights is refused."""
    permitted = permission_required(["game.moderate", *permissions], raise_exception=True)
    return never_cache(login_required(permitted(second_factor.required_of_staff(view))))


def carry_out(
    request: HttpRequest, action: Callable[..., object], form: Form | None = None
) -> HttpResponse:
    """Calls the action with the form's values, and goes back to the page with the outcome."""
    if form is None or form.is_valid():
        with showing_refusal(request):
            done = action(**(form.cleaned_data if form else {}))
            _tell_outcome(request, done)
    else:
        for field in form:
            for error in field.errors:
                messages.error(request, f"{field.label}: {error}")
    return redirect_back(request, "staff:queue")


def _tell_outcome(request: HttpRequest, done: object) -> None:
    if isinstance(done, Sanction) and done.is_absorbed:
        no_effect = _(
            "It is on record, but changes nothing: one that lasts at least as long is in force. "
            "To shorten that, lift it and give another."
        )
        messages.warning(request, no_effect)
    else:
        messages.success(request, _("Done."))
