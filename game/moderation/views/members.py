from datetime import timedelta
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import staff
from accounts.models import Member, Sanction
from accounts.names import name_key
from game.chat.models import ChatLine
from game.http import MemberRequest
from game.moderation.actions import verdicts
from game.moderation.forms import AdjustmentForm, SanctionForm, TimedForm
from game.moderation.views.access import carry_out
from ledger.actions.transfers import NameInUseError, NotEnoughGoldError
from ledger.models import Entry

LINES_SHOWN = 15
ENTRIES_SHOWN = 10
NEWEST_ON_A_PAGE = 20


@require_safe
def find(request: MemberRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()
    if member := _known_as(name):
        return redirect("staff:member", member.username)
    sanctions = Sanction.objects.in_force().exclude(kind__in=Sanction.NOTICES).order_by("-pk")
    context = {"name": name, "sanctions": sanctions.select_related("member", "appeal")[:50]}
    newest = Member.objects.filter(is_guest=False).order_by("-date_joined", "-pk")
    context["page"] = Paginator(newest, NEWEST_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "moderation/members.html", context)


@require_safe
def member(request: MemberRequest, name: str) -> HttpResponse:
    if (member := _known_as(name)) is None:
        raise Http404
    if member.name_key != name_key(name):
        return redirect("staff:member", member.username)
    return _member_page(request, member, AdjustmentForm(auto_id="gold_%s", reader=member))


def _known_as(name: str) -> Member | None:
    """Also by a name that a sanction took or gave: a button leads back to its own page."""
    if "\0" in name or not name:
        return None
    once = Q(sanctions__old_name__iexact=name) | Q(sanctions__new_name__iexact=name)
    return Member.objects.named(name).first() or Member.objects.filter(once).last()


def _member_page(
    request: MemberRequest, member: Member, adjustment: AdjustmentForm
) -> HttpResponse:
    said = ChatLine.objects.for_staff(request.user).filter(member=member)
    entries = Entry.objects.filter(account__member=member)
    context = {
        "member": member,
        "may_judge": request.user.may_judge(member),
        "sanctions": member.sanctions.select_related("appeal").running_first(),
        "form": TimedForm(reader=member),
        "lines": said.latest_lines(LINES_SHOWN),
        "adjustment": adjustment,
        "entries": entries.select_related("transfer").order_by("-pk")[:ENTRIES_SHOWN],
    }
    return render(request, "moderation/member.html", context)


@require_POST
def sanction(request: MemberRequest, name: str) -> HttpResponse:
    if (member := Member.objects.named(name).first()) is None:
        if (renamed := _known_as(name)) is None:
            raise Http404
        messages.error(request, _("This member's name has changed. Look again before you act."))
        return redirect("staff:member", renamed.username)
    action = partial(verdicts.sanction, request.user, member)
    return carry_out(request, action, SanctionForm(request.POST))


@require_POST
def lift(request: MemberRequest, pk: int) -> HttpResponse:
    sanction = get_object_or_404(Sanction, pk=pk)
    return carry_out(request, partial(verdicts.lift, request.user, sanction))


@require_POST
def adjust(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.named(name), wallet__isnull=False)
    form = AdjustmentForm(request.POST, auto_id="gold_%s", reader=member)
    if form.is_valid():
        try:
            verdicts.adjust_wallet(request.user, member, **form.cleaned_data)
        except NotEnoughGoldError:
            form.add_error("amount", _("The wallet does not have that much."))
        except NameInUseError:
            form.add_error(None, _("This form has been used already. Open the page again."))
        else:
            messages.success(request, _("Done."))
            return redirect("staff:member", member.username)
    return _member_page(request, member, form)


@require_POST
def reset_link(request: MemberRequest, name: str) -> HttpResponse:
    if settings.SENDS_MAIL:  # Then the member's mailbox is the only way in.
        raise Http404
    member = get_object_or_404(Member.objects.named(name), is_guest=False, is_bot_account=False)
    context = {
        "member": member,
        "link": request.build_absolute_uri(staff.hand_out_reset(request.user, member)),
        "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    return render(request, "moderation/reset_link.html", context)
