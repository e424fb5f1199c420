"""A table's page, its invitation, and the forms and buttons that lead to a seat."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import ask_to_log_in, offer_account, visitor_becomes_guest
from accounts.models import Member, SiteSettings
from accounts.rate_limits import MINUTE, RateLimit, by_member
from game import signals
from game.chat import sayings
from game.chat.actions import ChatReason
from game.chat.models import MAX_LENGTH
from game.engine.refusals import Reason
from game.http import MemberRequest, button_login_required, showing_refusal
from game.inbox.views import alert_for
from game.pictures import BRASS, MIDDLE, ROOM, Canvas, drawn_once, site_icon
from game.refusals import RULE_MESSAGES, RefusedError, TableReason
from game.sockets import updates
from game.tables.actions import lobby, seating
from game.tables.context import table_of
from game.tables.forms import GameForm, PracticeForm, TableForm
from game.tables.models import Status, Table, silence_limit
from game.tables.views.lobby import sitters
from game.wording.names import BOT_NAMES

opens_a_table = RateLimit("open_table", 60, MINUTE).on_posts(by_member)


def _is_without_gold(kind: type[BaseForm], request: HttpRequest) -> bool:
    form = kind(request.POST)
    return form.is_valid() and not form.cleaned_data["stake"]


def _has_room_for_a_guest(request: HttpRequest, table: Table) -> bool:
    seats = table.seats.all()
    may_wait = "next_match" in request.POST and table.has_room_next_match(seats)
    return not table.stake and (may_wait or bool(table.seats_on_offer(seats)))


@visitor_becomes_guest(when=partial(_is_without_gold, TableForm))
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@opens_a_table
def new_table(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        form = TableForm.as_last_chosen_by(request.user)
    elif (form := TableForm(request.POST, instance=Table(chosen_by=request.user))).is_valid():
        with showing_refusal(form):
            return redirect(lobby.open_table(request.user, form.instance))
    if request.user.is_guest:
        form.without_stake()
    return render(request, "tables/new_table.html", {"form": form})


@require_POST
@visitor_becomes_guest(when=partial(_is_without_gold, GameForm))
@button_login_required
@opens_a_table
def quick_play(request: MemberRequest) -> HttpResponse:
    chosen = _chosen(GameForm(request.POST))
    mode, stake = chosen["mode"], chosen["stake"]
    return go_to(request, lambda: lobby.quick_play(request.user, mode, stake))


@require_POST
@visitor_becomes_guest(when=partial(_is_without_gold, GameForm))
@button_login_required
@opens_a_table
def practise(request: MemberRequest) -> HttpResponse:
    chosen = _chosen(PracticeForm(request.POST))
    mode, bot_level, length = chosen["mode"], chosen["bot_level"], chosen["length"]
    if "bot_level" in request.POST:  # A guide's button makes no choice for the lobby to keep.
        request.session.update({"bot_level": bot_level, "solo_length": length})
        lobby.remember_game(request.user, mode, request.user.usual_stake)
    return go_to(request, lambda: lobby.practise(request.user, mode, bot_level, length))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponseBase:
    return _join(request, table=get_object_or_404(Table, code=code).after_merges())


@visitor_becomes_guest(when=_has_room_for_a_guest)
def _join(request: HttpRequest, table: Table) -> HttpResponse:
    member = request.user
    if not member.is_authenticated:
        if table.status != Status.CLOSED and (table.stake or "as_member" in request.POST):
            return ask_to_log_in(request)
        return redirect(table)  # Its invitation says what is to be had now.
    if table.seats.filter(member=member).exists():
        return redirect(table)

    def sit_or_wait() -> Table:
        if "next_match" in request.POST and not table.seats_on_offer(table.seats.all()):
            seating.wait_for_seat(table.pk, member)
            return table
        return lobby.join(table.pk, member)

    return go_to(request, sit_or_wait, after_sign_up=table.get_absolute_url())


def invitation(request: HttpRequest, table: Table) -> HttpResponse:
    """A table's page, for a visitor. It offers only what is to be had."""
    seats = list(table.seats.select_related("member"))
    context = {
        "table": table,
        "sitters": sitters(table, seats),
        "has_seat": bool(table.seats_on_offer(seats)),
        "has_room_next_match": table.has_room_next_match(seats),
    }
    return render(request, "tables/invitation.html", context)


@require_safe
@cache_control(max_age=60 * 60)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    game = str(get_object_or_404(Table, code=code).get_mode_display())
    png = invitation_picture(SiteSettings.cached().name, game)
    return HttpResponse(png, content_type="image/png")


@require_POST
@button_login_required
@opens_a_table
def go_solo(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    return go_to(request, lambda: lobby.go_solo(table, request.user))


def _chosen(form: GameForm) -> dict[str, Any]:
    if not form.is_valid():
        raise BadRequest("No such game.")
    return form.cleaned_data


def go_to(
    request: HttpRequest, action: Callable[[], Table], after_sign_up: str = ""
) -> HttpResponse:
    try:
        return redirect(action())
    except RefusedError as refusal:
        if refusal.reason is TableReason.GUEST_NO_GOLD:
            return offer_account(request, refusal.message, after_sign_up)
        messages.error(request, refusal.message)
        return redirect(table_of(request) or "home")


@drawn_once
def invitation_picture(site: str, game: str) -> bytes:
    """It names no player and no free seat, since a chat keeps it while those change."""
    canvas = Canvas()
    canvas.flank_with_cards()
    canvas.place(site_icon(120), (MIDDLE, 130))
    canvas.write(site, (MIDDLE, 235), 52, ROOM)
    canvas.write(game, (MIDDLE, 360), 120, ROOM, BRASS)
    canvas.write(_("You are invited to a table"), (MIDDLE, 495), 60, ROOM)
    return canvas.png()


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    if not (found := updates.tables_with_matches([code])):
        raise Http404
    [table] = found
    if table.moved_to:
        return redirect(table.after_merges())
    if not request.user.is_authenticated:
        return invitation(request, table)
    snapshot = updates.snapshot_of(table)
    is_seated = snapshot.seats(request.user.pk)
    if snapshot.is_signing_up(request.user.pk):
        seating.keep_seat(request.user, keeping=False)  # They are back.
    # The page brings the frames that its socket will send first, so it is drawn at once.
    frames = snapshot.frames_for(request.user.pk)
    setup = page_setup(table, list(map(msgspec.json.decode, frames)), request.user, is_seated)
    if request.user.is_guest:
        setup["signUpUrl"] = reverse("account_signup", query={"next": request.path})
    context = {"table": table, "setup": setup, "alert": alert_for(request.user)}
    if is_seated and table.status == Status.PLAYING:
        context["own_table"] = table  # which then needs no query
    return render(request, "tables/table.html", context)


def page_setup(
    table: Table, frames: list[object], member: Member | None = None, is_seated: bool = False
) -> dict[str, object]:
    setup: dict[str, object] = {
        "frames": frames,
        "kind": table.kind,
        "competition": table.competition,
        "competitionUrl": table.competition_url,
        "quick": table.quick,
        "partners": table.game.partners,
        "spectators": table.spectators,
        "reasons": {reason: RULE_MESSAGES[reason] for reason in Reason},
        "silenceLimit": silence_limit().total_seconds() * 1000,
        "trickPause": table.timing.trick_pause,
        "botNames": BOT_NAMES,
        "fairnessUrl": reverse("pages:fairness"),
        "chat": _chat_setup(),
    }
    signals.showing_table.send(Table, table=table, setup=setup, member=member, is_seated=is_seated)
    return setup


def _chat_setup() -> dict[str, object]:
    return {
        "longest": MAX_LENGTH,
        "tooLong": RefusedError(ChatReason.TOO_LONG, most=MAX_LENGTH).message,
        "emojis": sayings.EMOJIS,
        "phrases": sayings.PHRASES,
        "profileUrl": reverse("profile", args=["NAME"]),
    }
