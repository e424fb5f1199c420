"""The people who are offered to one who waits. Each viewer has their own, so the page asks."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import signals
from game.http import MemberRequest, button_login_required
from game.tables.actions import offers as actions
from game.tables.company import Company, names_of, offers_at
from game.tables.models import Status, Table
from game.tables.views.table import go_to, opens_a_table
from ledger.templatetags.numbers import grouped


@require_safe
@never_cache
def offers(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    table = Table.objects.filter(code=code, seats__member=request.user).first()
    found = offers_at(table, request.user) if table else []
    answer: dict[str, object] = {"offers": list(map(_in_words, found))}
    if table and table.status == Status.WAITING:
        called = signals.ask(signals.friends_called, Table, table=table, member=request.user)
        answer["friends_called"] = any(called)
    return JsonResponse(answer)


@require_POST
@button_login_required
@opens_a_table
def go_over(request: MemberRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code).after_merges()
    return go_to(request, lambda: actions.take(table.pk, request.user))


def _in_words(company: Company) -> dict[str, str]:
    table = company.table
    who = _("Playing: %(names)s") if company.is_playing else _("Waiting: %(names)s")
    stake = _("%(stake)s gold, rated") % {"stake": grouped(table.stake)}
    terms = [table.get_mode_display(), *table.house_rules, stake if table.stake else _("No gold")]
    if not company.deals_soon:
        terms.append(_("starts when full"))
    return {
        "who": who % {"names": names_of(company.people)},
        "terms": " · ".join(map(str, terms)),
        "url": reverse("go_over", args=[table.code]),
    }
