"""The operator's pages."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.actions import site
from accounts.models import LegalText, SiteSettings
from game.http import MemberRequest
from game.operations import figures, problems
from game.operations.figures import matches_running
from game.operations.forms import AnnouncementForm, DetailsForm, EveningForm, LegalTextForm


@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    context = {
        "now": figures.of_now(),
        "past": figures.of_past_days(),
        "problems": problems.standing(),
    }
    return render(request, "operations/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def notices(request: MemberRequest) -> HttpResponse:
    """The announcement and the switch, which an upgrade needs together."""
    stored = SiteSettings.stored()
    form = AnnouncementForm(request.POST if request.method == "POST" else None, instance=stored)
    if "take_down" in request.POST:
        site.announce(request.user)
        return _saved(request)
    if form.is_valid():
        site.announce(request.user, **form.cleaned_data)
        return _saved(request)
    context = {"form": form, "paused_at": stored.paused_at, "running": matches_running()}
    return render(request, "operations/notices.html", context)


@require_POST
def pause(request: MemberRequest) -> HttpResponse:
    """The button says which way, so that a second tap or an old tab does not flip it back."""
    if (wanted := request.POST.get("paused")) not in ("on", "off"):
        raise BadRequest("The switch is on or off.")
    site.set_paused(request.user, wanted == "on")
    return redirect("operating:notices")


@require_http_methods(["GET", "HEAD", "POST"])
def details(request: MemberRequest) -> HttpResponse:
    """The page has two forms, and each is saved if it was sent."""
    stored, sent = SiteSettings.stored(), request.POST
    form = DetailsForm(sent if "name" in sent else None, instance=stored)
    initial = {"evening_at": stored.evening_at}
    hour = EveningForm(sent if "evening_at" in sent else None, initial=initial)
    if request.method == "POST" and not (form.errors or hour.errors):
        if form.is_bound:
            site.describe(request.user, **form.cleaned_data)
        if hour.is_bound:
            site.set_evening(request.user, **hour.cleaned_data)
        return _saved(request)
    return render(request, "operations/settings.html", {"form": form, "hour": hour})


@require_http_methods(["GET", "HEAD", "POST"])
def legal_text(request: MemberRequest, page: LegalText.Page) -> HttpResponse:
    stored = dict(LegalText.objects.filter(page=page).values_list("language", "text"))
    form = LegalTextForm(request.POST if request.method == "POST" else None, initial=stored)
    if form.is_valid():
        site.set_legal_texts(request.user, page, form.cleaned_data)
        return _saved(request)
    return render(request, "operations/legal_text.html", {"form": form, "legal_page": page})


def _saved(request: MemberRequest) -> HttpResponse:
    messages.success(request, _("Done."))
    return redirect(request.path)
