import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member
from game import signals
from game.chat import sayings
from game.chat.actions import ChatReason
from game.chat.models import MAX_LENGTH
from game.engine.refusals import Reason
from game.inbox.views import alert_for
from game.refusals import RULE_MESSAGES, RefusedError
from game.sockets import updates
from game.tables.actions import seating
from game.tables.models import Status, Table, silence_limit
from game.tables.views.joining import invitation
from game.wording.names import BOT_NAMES


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.select_related("match"), code=code)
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
    has_alert = request.user.notices.alerting().exists()  # Seldom, and far cheaper to ask.
    context = {"table": table, "setup": setup, "alert": has_alert and alert_for(request.user)}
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
