from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.actions import staff
from accounts.models import Member
from game.views.context import MemberRequest


@require_POST
def reset_link(request: MemberRequest, name: str) -> HttpResponse:
    if settings.SENDS_MAIL:  # Then the member's mailbox is the only way in.
        raise Http404
    member = get_object_or_404(Member.objects.named(name), is_guest=False, is_program=False)
    context = {
        "member": member,
        "link": request.build_absolute_uri(staff.hand_out_reset(request.user, member)),
        "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    return render(request, "staff/reset_link.html", context)
