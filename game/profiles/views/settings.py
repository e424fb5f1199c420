"""A member's own account: how it looks, a copy of its data, and its end."""

from collections.abc import AsyncIterator, Generator
from itertools import islice

from allauth.account.decorators import reauthentication_required
from allauth.account.forms import ReauthenticateForm
from asgiref.sync import sync_to_async
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import avatars
from accounts.actions import members
from accounts.avatars import AVATARS
from accounts.banned import even_if_banned
from accounts.models import Member, SiteSettings
from accounts.models.former import NAME_HELD_FOR, RECORD_KEPT_FOR
from accounts.rate_limits import HOUR, RateLimit
from game.http import MemberRequest
from game.profiles import download
from game.tables.actions import departure

ROWS_IN_A_CHUNK = 50


class AvatarForm(forms.Form):
    avatar = forms.ChoiceField(label=gettext_lazy("Avatar"), choices=AVATARS)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: MemberRequest) -> HttpResponse:
    form = AvatarForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        members.choose_avatar(request.user, form.cleaned_data["avatar"])
        return redirect("settings")
    drawings = [(key, avatars.avatar_url(key), label) for key, label in avatars.AVATARS.items()]
    blocks = request.user.blocks.select_related("other").order_by("-pk")
    context = {"form": form, "avatars": drawings, "blocks": blocks}
    return render(request, "profiles/settings.html", context)


@require_POST
@even_if_banned
@never_cache
def download_data(request: HttpRequest, member: Member) -> HttpResponse | StreamingHttpResponse:
    if not RateLimit("download_data", 5, HOUR).take(member.pk):
        return render(request, "profiles/download_limit.html", status=429)
    name = SiteSettings.cached().file_name(f"{member.username}.json")
    return StreamingHttpResponse(
        _streamed(download.document(member)),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


async def _streamed(pieces: Generator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before it sent anything."""
    next_chunk = sync_to_async(lambda: b"".join(islice(pieces, ROWS_IN_A_CHUNK)))
    try:
        while chunk := await next_chunk():
            yield chunk
    finally:  # Or a cursor that was left open would show this thread's next page old data.
        await sync_to_async(pieces.close)()


def _has_no_password(request: HttpRequest) -> bool:
    """They are asked for a code or a passkey instead. A ban's pass is fresh enough as it is."""
    user = request.user
    return user.is_authenticated and not (user.is_guest or user.has_usable_password())


@sensitive_post_parameters()
@even_if_banned
@reauthentication_required(enabled=_has_no_password)  # type: ignore[untyped-decorator]
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest, member: Member) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    has_password = member.has_usable_password() and not member.is_guest
    form = ReauthenticateForm(posted, user=member) if has_password else Form(posted)
    if form.is_valid():
        departure.delete_account(member)
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    kept = {"name_days": NAME_HELD_FOR.days, "record_days": RECORD_KEPT_FOR.days}
    return render(request, "profiles/delete.html", {"form": form, "member": member, **kept})
