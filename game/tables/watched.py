"""The lists of tables, and the people who are offered to one who waits. Their values are what the
page shows, since on a busy site they change at every look.
"""

from collections.abc import Callable, Collection
from typing import Any

import msgspec
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Member
from game import signals
from game.sockets.watching import Topic, Values, Watch, members_of
from game.tables import listing
from game.tables.company import Company, names_of, offers_at
from game.tables.forms import LobbyFilterForm
from game.tables.models import Seat, Status, Table
from game.tables.views.lobby import all_that_match, best_few
from ledger.templatetags.numbers import grouped


def lobby(watches: Collection[Watch]) -> Values:
    """About nothing for the lobby's few rows, or about the filters of the page of all tables."""
    viewers = Member.objects.select_related("wallet").in_bulk(members_of(watches))
    seats = Seat.objects.in_use().filter(member__pk__among=viewers).select_related("table")
    own_tables = {seat.member_id: seat.table for seat in seats}
    values = {}
    for language, about in {(watch.language, watch.about) for watch in watches}:
        with translation.override(language):
            draw = _drawing(LobbyFilterForm(QueryDict(about)) if about else None)
            for viewer in viewers.values():
                if (watch := Watch(viewer.pk, language, about)) in watches:
                    values[watch] = draw(viewer, own_tables.get(viewer.pk))
    return values


def _drawing(filters: LobbyFilterForm | None) -> Callable[[Member, Table | None], str]:
    """All who are offered the same get the same HTML, so nothing else of a viewer goes into it."""
    found = listing.current(filters)
    drawn: dict[object, str] = {}

    def draw(viewer: Member, own_table: Table | None) -> str:
        context = all_that_match(viewer, found, filters) if filters else best_few(viewer, found)
        key = own_table, *((row.key, way) for row, way in context["offers"])
        if key not in drawn:
            context["own_table"] = own_table
            drawn[key] = " ".join(render_to_string("tables/lobby/refresh.html", context).split())
        return drawn[key]

    return draw


def offers(watches: Collection[Watch]) -> Values:
    """About the table at which the member sits. It gives JSON."""
    seats = Seat.objects.filter(member__pk__among=members_of(watches))
    seated = {
        (s.member_id, s.table.code): s for s in seats.select_related("table", "member__wallet")
    }
    values = {}
    for watch in watches:
        if seat := seated.get((watch.member_id, watch.about)):
            assert seat.member is not None
            with translation.override(watch.language):
                values[watch] = msgspec.json.encode(_offered(seat.table, seat.member)).decode()
    return values


def _offered(table: Table, member: Member) -> dict[str, Any]:
    answer: dict[str, Any] = {"offers": list(map(_in_words, offers_at(table, member)))}
    if table.status == Status.WAITING:
        called = signals.ask(signals.friends_called, Table, table=table, member=member)
        answer["friends_called"] = any(called)
    return answer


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


TOPICS = {"lobby": Topic(lobby, every=3), "offers": Topic(offers, every=1.5)}
