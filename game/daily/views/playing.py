from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import visitor_becomes_guest
from game.daily import actions
from game.daily.forms import DailyForm
from game.daily.models import DailyMatch
from game.http import MemberRequest, showing_refusal
from game.tables.models import Status
from game.tables.views.joining import opens_a_table


def _chosen(request: HttpRequest) -> DailyMatch | None:
    if not (form := DailyForm(request.POST)).is_valid():
        return None
    return actions.matches_of(form.cleaned_data["day"]).get(form.cleaned_data["mode"])


def _is_a_past_match(request: HttpRequest) -> bool:
    return (match := _chosen(request)) is not None and match.is_over


@require_POST
@visitor_becomes_guest(when=_is_a_past_match)
def play(request: HttpRequest) -> HttpResponse:
    """To the member's table, or to their result."""
    if (match := _chosen(request)) is None:
        messages.error(request, _("There is no daily match in that game on that day."))
        return redirect("daily:today")
    if not request.user.is_authenticated:
        return redirect(reverse("account_login", query={"next": match.get_absolute_url()}))
    standing = match.attempts.not_cancelled().filter(member=request.user)
    if "continue" in request.POST and not standing.exists():
        return redirect(match)  # which says what became of it, before anything is begun
    return _sit_down(request, match=match)


@opens_a_table
def _sit_down(request: MemberRequest, match: DailyMatch) -> HttpResponse:
    with showing_refusal(request):
        table = actions.play(request.user, match)
        return redirect(table if table.status == Status.PLAYING else match)
    return redirect(match)
