from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import members_only
from game.http import MemberRequest
from game.tables.context import daily_gold
from ledger import amounts
from ledger.actions import wallets
from ledger.templatetags.numbers import grouped

ENTRIES_ON_A_PAGE = 25


@members_only
@require_safe
@never_cache
def wallet(request: MemberRequest) -> HttpResponse:
    entries = request.user.wallet.entries.prefetch_related("transfer").order_by("-pk")
    context = {
        "page": Paginator(entries, ENTRIES_ON_A_PAGE).get_page(request.GET.get("page")),
        "daily_gold": daily_gold(request.user),
        "amounts": amounts,
    }
    return render(request, "profiles/wallet.html", context)


@require_POST
@members_only
def claim_daily(request: MemberRequest) -> HttpResponse:
    if amount := wallets.claim_daily(request.user):
        message = _("%(amount)s gold is in your wallet.") % {"amount": grouped(amount)}
        messages.success(request, message)
    else:
        messages.info(request, _("You have had today's gold. There is more after midnight."))
    return redirect("home" if "from_lobby" in request.POST else "wallet")
