"""An owner's page of their bot accounts, and the page on which a host invites one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actions import renaming
from accounts.guests import members_only
from accounts.models import BotAccount
from accounts.models.bot_accounts import MOST_FOR_AN_OWNER, without_label
from accounts.rate_limits import HOUR, RateLimit, too_many
from game.bot_accounts import actions
from game.bot_accounts.forms import InviteBotAccountForm, NewBotAccountForm
from game.http import MemberRequest, showing_refusal
from game.refusals import RefusedError
from game.tables.actions import departure
from game.tables.models import Table

# A token is in the answer to the POST that made it, and nowhere else.


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: MemberRequest) -> HttpResponse:
    form = NewBotAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not RateLimit("new_bot", 20, HOUR).take(request.user.pk):
            return too_many(request)
        with showing_refusal(form, "name"):
            return _show_token(request, *actions.create(request.user, form.cleaned_data["name"]))
    return _overview(request, form)


def _overview(
    request: MemberRequest,
    form: NewBotAccountForm,
    sent: dict[int, NewBotAccountForm] | None = None,
) -> HttpResponse:
    own = request.user.bot_accounts.select_related("member__seat__table")
    listed = [(each, (sent or {}).get(each.pk) or _name_form(each)) for each in own]
    context = {"form": form, "bot_accounts": listed, "most": MOST_FOR_AN_OWNER}
    return render(request, "bot_accounts/overview.html", context)


def _name_form(
    bot_account: BotAccount, posted: QueryDict | None = None
) -> NewBotAccountForm | None:
    """For one whose name was taken away."""
    if not renaming.may_choose(bot_account.member):
        return None
    freed = {"name": without_label(renaming.freed_name(bot_account.member))}
    return NewBotAccountForm(posted, initial=freed, auto_id=f"bot_{bot_account.pk}_%s")


@require_POST
@members_only
def choose_name(request: MemberRequest, pk: int) -> HttpResponse:
    bot_account = _own(request, pk)
    if (form := _name_form(bot_account, request.POST)) is None:  # a double tap
        return redirect("bot_accounts")
    if form.is_valid():
        with showing_refusal(form, "name"):
            actions.choose_name(bot_account, form.cleaned_data["name"])
            return redirect("bot_accounts")
    return _overview(request, NewBotAccountForm(), {pk: form})


@require_POST
@members_only
def renew_token(request: MemberRequest, pk: int) -> HttpResponse:
    bot_account = _own(request, pk)
    try:
        token = actions.renew_token(bot_account, request.POST.get("replaces"))
    except RefusedError as refusal:
        messages.warning(request, refusal.message)
        return redirect("bot_accounts")
    return _show_token(request, bot_account, token)


@require_POST
@members_only
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    actions.revoke_token(_own(request, pk))
    messages.success(request, _("The token no longer works."))
    return redirect("bot_accounts")


@require_POST
@members_only
def call_back(request: MemberRequest, pk: int) -> HttpResponse:
    departure.vacate_seat(_own(request, pk).member)
    return redirect("bot_accounts")


@require_POST
@members_only
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    departure.delete_account(_own(request, pk).member)
    messages.success(request, _("The bot account is deleted."))
    return redirect("bot_accounts")


def _own(request: MemberRequest, pk: int) -> BotAccount:
    return get_object_or_404(request.user.bot_accounts.select_related("member"), pk=pk)


def _show_token(request: MemberRequest, bot_account: BotAccount, token: str) -> HttpResponse:
    site = request.build_absolute_uri("/").removesuffix("/")
    context = {"bot": bot_account, "token": token, "url": site}
    return render(request, "bot_accounts/token.html", context)


# Invitations to a table


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    try:
        actions.require_host_without_gold(table, request.user)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect(table)
    form = InviteBotAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form, "name"):
            actions.invite(table.pk, request.user, form.cleaned_data["name"])
            return redirect(table)
    own = request.user.bot_accounts.allowed_to_play().exclude(member__seat__table=table)
    context = {"table": table, "form": form, "own": own.select_related("member")}
    return render(request, "bot_accounts/invite.html", context)
