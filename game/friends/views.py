"""The page of a member's friends, and the buttons that concern one."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actions import members
from accounts.guests import members_only
from accounts.models import Friendship, Member
from accounts.models.friendships import friends_of
from game.friends import actions, links
from game.friends.models import FriendLink
from game.friends.whereabouts import whereabouts
from game.http import MemberRequest, redirect_back, showing_refusal
from game.refusals import RefusedError, TableReason
from game.tables.views.table import opens_a_table

REQUESTS_LISTED = 50
OPENED_LINK = "friend_link"  # in the session of a visitor

_ACTIONS = {
    "ask": actions.ask,
    "accept": actions.accept,
    "decline": actions.decline,
    "remove": actions.remove,
}


class FriendForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Player name"),
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def clean_name(self) -> Member:
        if (member := Member.objects.named(self.cleaned_data["name"]).first()) is None:
            raise forms.ValidationError(TableReason.NO_SUCH_MEMBER.label)
        return member


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def friends(request: MemberRequest) -> HttpResponse:
    member = request.user
    form = FriendForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        other = form.cleaned_data["name"]
        with showing_refusal(form, "name"):
            messages.success(request, _outcome(actions.ask(member, other), other))
            return redirect("friends")
    unanswered = Friendship.objects.unanswered().order_by("-pk")
    link = request.build_absolute_uri(links.link_of(member).get_absolute_url())
    context = {
        "form": form,
        "invitation": "\n".join([_("Let's play Batak. This link makes us friends:"), link]),
        "friends": whereabouts(member),
        "received": unanswered.filter(asked=member).select_related("asker")[:REQUESTS_LISTED],
        "sent": unanswered.filter(asker=member).select_related("asked")[:REQUESTS_LISTED],
    }
    return render(request, "friends/friends.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """A GET changes nothing, since previews send one too. The page posts once it is in sight."""
    link = FriendLink.objects.select_related("owner").filter(code=code).first()
    if link is None or link.owner.sanctions.ban():
        return render(request, "friends/link_gone.html", status=HTTPStatus.NOT_FOUND)
    if link.owner == request.user:
        messages.info(request, _("That is your own link. Send it to a friend."))
        return redirect("friends")
    if request.method == "POST":
        with showing_refusal(request):
            _follow(request, link)
            return redirect(link)
    state = "refused" if request.method == "POST" else _state(request, link)
    return render(request, "friends/link.html", {"owner": link.owner, "state": state})


def _follow(request: HttpRequest, link: FriendLink) -> None:
    if not request.user.is_authenticated:
        request.session[OPENED_LINK] = link.code
    elif request.user.is_guest:
        links.follow_later(request.user, link)
    else:
        links.follow(request.user, link)


def _state(request: HttpRequest, link: FriendLink) -> str:
    if not request.user.is_authenticated:
        return "awaited" if request.session.get(OPENED_LINK) == link.code else "new"
    if request.user.is_guest:
        return "awaited" if link.awaited.filter(pk=request.user.pk).exists() else "new"
    return "friends" if friends_of(link.owner).filter(pk=request.user.pk).exists() else "new"


@require_POST
@members_only
def replace_link(request: MemberRequest) -> HttpResponse:
    with showing_refusal(request):
        links.replace(request.user)
        messages.success(request, _("You have a new link. The old one no longer works."))
    return redirect("friends")


@require_POST
@members_only
def befriend(request: MemberRequest, name: str) -> HttpResponse:
    other = get_object_or_404(Member.objects.named(name))
    if (action := _ACTIONS.get(request.POST.get("action", "ask"))) is None:
        raise BadRequest("No such action.")
    try:
        friendship = action(request.user, other)
    except RefusedError as refusal:
        return _answer(request, refusal.message, ok=False)
    if friendship and action is actions.decline:
        said = _("That request was accepted meanwhile, so %(name)s is your friend.")
        return _answer(request, said % {"name": other.username}, ok=False)
    return _answer(request, _outcome(friendship, other), ok=True)


@require_POST
@members_only
@opens_a_table
def invite(request: MemberRequest, name: str) -> HttpResponse:
    friend = get_object_or_404(Member.objects.named(name))
    try:
        table = actions.invite(request.user, friend)
    except RefusedError as refusal:
        return _answer(request, refusal.message, ok=False)
    said = _("%(name)s is invited.") % {"name": friend.username}
    return _answer(request, said, ok=True, onward=table.get_absolute_url())


@require_POST
@members_only
def hide_online(request: MemberRequest) -> HttpResponse:
    members.hide_online(request.user, request.POST.get("hide") == "on")
    return redirect_back(request, "settings")


def _outcome(friendship: Friendship | None, other: Member) -> str:
    if friendship is None:
        said = _("%(name)s is off your list.")
    elif friendship.state == Friendship.State.ACCEPTED:
        said = _("%(name)s is now your friend.")
    else:
        said = _("Friend request sent: %(name)s")
    return said % {"name": other.username}


def _answer(request: MemberRequest, message: str, *, ok: bool, onward: str = "") -> HttpResponse:
    """The table's page asks in the background, since leaving it would drop its socket."""
    if not request.accepts("text/html"):
        return JsonResponse({"ok": ok, "message": message})
    messages.add_message(request, messages.SUCCESS if ok else messages.ERROR, message)
    return redirect(onward) if onward else redirect_back(request, "friends")
