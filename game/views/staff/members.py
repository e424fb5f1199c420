from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Member, Sanction
from accounts.names import name_key
from game.actions.community import moderation
from game.actions.matches import treasury
from game.forms.staff import AdjustmentForm, SanctionForm, TimedForm
from game.models import ChatLine
from game.views.context import MemberRequest
from game.views.staff.access import carry_out
from ledger.actions.transfers import NameInUseError, NotEnoughGoldError
from ledger.models import Entry

LINES_SHOWN = 15
ENTRIES_SHOWN = 10


@require_safe
def find(request: MemberRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()
    if member := _known_as(name):
        return redirect("staff:member", member.username)
    sanctions = Sanction.objects.in_force().exclude(kind__in=Sanction.NOTICES).order_by("-pk")
    context = {"name": name, "sanctions": sanctions.select_related("member", "appeal")[:50]}
    return render(request, "staff/members.html", context)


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
    return render(request, "staff/member.html", context)


@require_POST
def sanction(request: MemberRequest, name: str) -> HttpResponse:
    if (member := Member.objects.named(name).first()) is None:
        if (renamed := _known_as(name)) is None:
            raise Http404
        messages.error(request, _("This member's name has changed. Look again before you act."))
        return redirect("staff:member", renamed.username)
    action = partial(moderation.sanction, request.user, member)
    return carry_out(request, action, SanctionForm(request.POST))


@require_POST
def lift(request: MemberRequest, pk: int) -> HttpResponse:
    sanction = get_object_or_404(Sanction, pk=pk)
    return carry_out(request, partial(moderation.lift, request.user, sanction))


@require_POST
def adjust(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.named(name), wallet__isnull=False)
    form = AdjustmentForm(request.POST, auto_id="gold_%s", reader=member)
    if form.is_valid():
        try:
            treasury.adjust_wallet(request.user, member, **form.cleaned_data)
        except NotEnoughGoldError:
            form.add_error("amount", _("The wallet does not have that much."))
        except NameInUseError:
            form.add_error(None, _("This form has been used already. Open the page again."))
        else:
            messages.success(request, _("Done."))
            return redirect("staff:member", member.username)
    return _member_page(request, member, form)
