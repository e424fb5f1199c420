import re
from collections.abc import Mapping
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Deed, Sanction, StaffAction
from accounts.models.words import REACHES
from game.chat.models import ChatLine
from game.http import MemberRequest

DEEDS_ON_A_PAGE = 40

_ABOUT_A_SANCTION = {
    Deed.WARN,
    Deed.MUTE,
    Deed.BAN,
    Deed.RENAME,
    Deed.LIFT,
    Deed.GRANT,
    Deed.REJECT,
}


class Matter(NamedTuple):
    """What a deed was done to. It has no address once it has been deleted."""

    text: str
    url: str = ""


@require_safe
def log(request: MemberRequest) -> HttpResponse:
    deeds = StaffAction.objects.select_related("staff", "member").order_by("-pk")
    page = Paginator(deeds, DEEDS_ON_A_PAGE).get_page(request.GET.get("page"))
    numbers = {_number(deed) for deed in page}
    sanctions = Sanction.objects.select_related("member").in_bulk(numbers)
    lines = ChatLine.objects.for_staff(request.user).only("pk").in_bulk(numbers)
    entries = [(deed, _matter(deed, sanctions, lines)) for deed in page]
    return render(request, "moderation/log.html", {"page": page, "entries": entries})


def _number(deed: StaffAction) -> int:
    """The log cannot hold keys, since its rows outlive what they are about. It says "#4"."""
    found = re.match("#([0-9]+)", deed.detail)
    return int(found[1]) if found else 0


def _matter(
    deed: StaffAction, sanctions: Mapping[int, Sanction], lines: Mapping[int, ChatLine]
) -> Matter:
    number = _number(deed)
    match deed.deed:
        case name if name in _ABOUT_A_SANCTION and number in sanctions:
            sanction = sanctions[number]
            text = f"{sanction.get_kind_display()} {deed.detail}"
            if sanction.member is None:
                return Matter(text)
            page = reverse("staff:member", args=[sanction.member.username])
            return Matter(text, f"{page}#sanction-{number}")
        case Deed.DELETE | Deed.RESTORE if number in lines:
            text = _("Message #%(number)s") % {"number": number}
            return Matter(text, reverse("staff:line", args=[number]))
        case Deed.DISMISS | Deed.REOPEN | Deed.INVESTIGATE | Deed.RECLAIM | Deed.REPAY if (
            deed.member
        ):
            text = _("Report #%(number)s") % {"number": number}
            return Matter(text, reverse("staff:queue", query={"report": number}))
        case Deed.LIST_WORD | Deed.UNLIST_WORD:
            word, reach = deed.detail.removesuffix(")").split(" (")
            return Matter(f"{word} ({REACHES[reach]})", reverse("staff:words"))
    return Matter(deed.detail)
