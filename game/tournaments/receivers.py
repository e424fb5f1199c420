from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.models import Member
from accounts.signals import banned, guest_logged_in
from game import signals
from game.chat.models import ChatLine
from game.matches.clocks import uptime
from game.matches.models import Match
from game.tables.models import Competition, Table
from game.tournaments import public
from game.tournaments.actions import alerts, entrants, organising, rounds
from game.tournaments.models import SETTINGS, RoundTable, Tournament


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    if ban := member.sanctions.ban():
        organising.follow_ban(member, ban)


@receiver(guest_logged_in)
def carry_entries_over(guest: Member, member: Member, **kwargs: Any) -> None:
    entrants.carry_over(guest, member)


@receiver(user_logged_out)
def withdraw_guest(user: Member | None, **kwargs: Any) -> None:
    """A guest cannot log in again."""
    if user is not None and user.is_guest:
        entrants.withdraw_from_all(user)


@receiver(signals.line_moderated)
def follow_line(line: ChatLine, **kwargs: Any) -> None:
    # Afterwards: the same verdict may ban its author, whose clubs are locked before tournaments.
    transaction.on_commit(partial(organising.follow_line, line))


@receiver(signals.member_leaving)
def forget(member: Member, **kwargs: Any) -> None:
    organising.forget(member)


@receiver(signals.places_of_guests)
def places(**kwargs: Any) -> tuple[str, ...]:
    return ("entered", "organised", "named")


@receiver(signals.match_ended)
def keep_score(match: Match, table: Table, **kwargs: Any) -> None:
    if table.competition == Competition.TOURNAMENT:
        # The periodic task would be up to two seconds later.
        transaction.on_commit(partial(rounds.keep_score_after, match))


@receiver(signals.linked_matches)
def matches_by_round(match_ids: Collection[int], **kwargs: Any) -> list[frozenset[int]]:
    theirs = RoundTable.objects.filter(match__in=match_ids).values("round")
    tables = RoundTable.objects.filter(round__in=theirs)
    rounds = defaultdict(list)
    for round_id, match_id in tables.values_list("round", "match"):
        rounds[round_id].append(match_id)
    return list(map(frozenset, rounds.values()))


@receiver(signals.clock_set_back)
def mend_breaks(by: timedelta, later_than: datetime, **kwargs: Any) -> None:
    # The site's own evening starts by the wall clock.
    resting = Tournament.objects.exclude(day__isnull=False, rounds_begun=0)
    uptime.move_back(resting, "next_round_at", by, later_than)


@receiver([signals.showing_lobby, signals.showing_home])
def add_card(context: dict[str, Any], member: Member | None = None, **kwargs: Any) -> None:
    context["evening"] = public.card(member)


@receiver(signals.days_winners)
def name_winners(day: date, **kwargs: Any) -> signals.Winners:
    return [(member, gettext("Evening tournament")) for member in public.winners(day)]


@receiver(signals.showing_table)
def end_alert(table: Table, member: Member | None, is_seated: bool, **kwargs: Any) -> None:
    if member and is_seated and table.competition == Competition.TOURNAMENT:
        alerts.answer(member)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    organised = Tournament.objects.filter(organiser=member) | member.named.all()
    of_tournament = {field: F(f"tournament__{field}") for field in ("code", "name")}
    return {
        "tournaments_organised": organised.order_by("pk").values(
            "code", *SETTINGS, "notice", "created_at", "finished_at"
        ),
        "tournaments_joined": member.entered.order_by("pk").values(
            "state", "joined_at", "place", "points", **of_tournament
        ),
    }
