from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.banned import shown_to_be
from accounts.rate_limits import by_address
from game.contact import actions
from game.contact.forms import AnswerForm, EnquiryForm, FloodForm
from game.contact.models import KEPT_FOR, Enquiry
from game.http import MemberRequest, showing_refusal
from game.moderation.views.access import carry_out

ENQUIRIES_ON_A_PAGE = 10


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest) -> HttpResponse:
    writer = shown_to_be(request)
    form = EnquiryForm(request.POST if request.method == "POST" else None, writer=writer)
    if form.is_valid():
        with showing_refusal(form):
            actions.write(writer, by_address(request), **form.cleaned_data)
            messages.success(request, _("Thank you. Your message has reached the operator."))
            return redirect("contact")
    earlier = writer.enquiries.order_by("-pk")[:ENQUIRIES_ON_A_PAGE] if writer else ()
    context = {"form": form, "writer": writer, "earlier": earlier, "days": KEPT_FOR.days}
    return render(request, "contact/write.html", context)


@require_safe
def enquiries(request: MemberRequest) -> HttpResponse:
    """The latest first."""
    closed = "closed" in request.GET
    listed = Enquiry.objects.filter(closed_at__isnull=not closed).select_related("member")
    page = Paginator(listed.order_by("-pk"), ENQUIRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    strangers = Enquiry.objects.open().of_strangers().aggregate(count=Count("pk"), last=Max("pk"))
    is_flooded = not closed and strangers["count"] > ENQUIRIES_ON_A_PAGE
    context = {
        "page": page,
        "closed": closed,
        "cases": [(each, AnswerForm(auto_id=f"enquiry_{each.pk}_%s")) for each in page],
        "flood": FloodForm(initial={"up_to": strangers["last"]}) if is_flooded else None,
    }
    return render(request, "contact/enquiries.html", context)


@require_POST
def close(request: MemberRequest, pk: int) -> HttpResponse:
    action = partial(actions.close, get_object_or_404(Enquiry, pk=pk))
    return carry_out(request, action, AnswerForm(request.POST))


@require_POST
def close_flood(request: MemberRequest) -> HttpResponse:
    return carry_out(request, actions.close_those_of_strangers, FloodForm(request.POST))
