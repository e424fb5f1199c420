from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.views.context import MemberRequest
from game.views.operating import past, present


@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    context = {"now": present.figures(), "past": past.figures()}
    return render(request, "operating/overview.html", context)
