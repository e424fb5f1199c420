"""The lists of tables, and the people who are offered to one who waits. Their values are what the
page shows, since on a busy site they change at every look.
"""

from collections.abc import Callable, Collection
from typing import Any

import msgspec
from django.db.models import F, QuerySet
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import compiled
from accounts.models import Member
from game import signals
from game.sockets.watching import Topic, Values, Watch, members_of
from game.tables import listing
from game.tables.company import offers_at
from game.tables.context import tables_of
from game.tables.forms import LobbyFilterForm
from game.tables.listing import Listing, Row
from game.tables.models import Status, Table
from game.tables.views.lobby import all_that_match, best_few
from ledger.models import wallets_of
from ledger.templatetags.numbers import grouped


def lobby(watches: Collection[Watch]) -> Values:
    """About nothing for the lobby's few rows, or about the filters of the page of all tables."""
    viewers = _viewers(watches)
    own_tables = {table.sitter: table for table in tables_of(viewers)}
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
    viewers, among = _viewers(watches), listing.read()
    seated = {(table.sitter, table.code): table for table in _sat_at(viewers)}
    values = {}
    for watch in watches:
        if table := seated.get((watch.member_id, watch.about)):
            with translation.override(watch.language):
                answer = _offered(table, viewers[table.sitter], among)
            values[watch] = msgspec.json.encode(answer).decode()
    return values


def _viewers(watches: Collection[Watch]) -> dict[int, Member]:
    """With their wallets."""
    viewers = {member.pk: member for member in _members(members_of(watches))}
    for wallet in wallets_of(viewers):
        wallet.member = viewers[wallet.member_id or 0]
    return viewers


@compiled.objects
def _members(keys: Collection[int]) -> QuerySet[Member]:
    return Member.objects.filter(pk__among=keys).only("is_guest")


@compiled.objects
def _sat_at(members: Collection[int]) -> QuerySet[Any]:
    """Finished ones too: a wait for a table for gold outlasts the solo match."""
    return Table.objects.filter(seats__member__among=members).annotate(sitter=F("seats__member"))


def _offered(table: Table, member: Member, among: Listing) -> dict[str, Any]:
    answer: dict[str, Any] = {"offers": list(map(_in_words, offers_at(table, member, among)))}
    if table.status == Status.WAITING:
        called = signals.ask(signals.friends_called, Table, table=table, member=member)
        answer["friends_called"] = any(called)
    return answer


def _in_words(company: Row) -> dict[str, str]:
    table = company.table
    who = _("Playing: %(names)s") if company.is_playing else _("Waiting: %(names)s")
    stake = _("%(stake)s gold, rated") % {"stake": grouped(table.stake)}
    terms = [table.get_mode_display(), *table.house_rules, stake if table.stake else _("No gold")]
    if not company.deals_soon:
        terms.append(_("starts when full"))
    return {
        "who": who % {"names": company.names},
        "terms": " · ".join(map(str, terms)),
        "url": reverse("go_over", args=[table.code]),
    }


TOPICS = {"lobby": Topic(lobby, every=3), "offers": Topic(offers, every=1.5)}
