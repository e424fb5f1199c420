from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import operator
from game.http import MemberRequest
from game.trouble import journal


@require_safe
def recent(request: MemberRequest) -> HttpResponse:
    addresses = operator.mailbox().addresses if settings.SENDS_MAIL else ()
    context = {"troubles": journal.recent(), "addresses": addresses}
    return render(request, "trouble/recent.html", context)
