from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import StaffAction
from game.views.context import MemberRequest

DEEDS_ON_A_PAGE = 40


@require_safe
def log(request: MemberRequest) -> HttpResponse:
    deeds = StaffAction.objects.select_related("staff", "member").order_by("-pk")
    page = Paginator(deeds, DEEDS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "staff/log.html", {"page": page})
