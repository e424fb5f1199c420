"""Copies the tables' scores to their round, and ends the round with its last table.

A match never waits for its tournament's lock. The copy is made afterwards, and to make it again
changes nothing, so a process may die at any point.
"""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from game import outages
from game.engine.tournament.ranking import Score
from game.matches.actions import shared_deals
from game.matches.models import Match
from game.tournaments.actions import alerts, lifecycle
from game.tournaments.models import Round, RoundTable, Tournament


def keep_score_after(match: Match) -> None:
    with outages.dispensable(match.table_id, "A round's score"):
        for ended in Round.objects.filter(tables__match=match):
            keep_score(ended.tournament_id)


def keep_score(tournament_id: int) -> None:
    if not _rescored(tournament_id):  # It is looked at without the lock first: most often it is so.
        return
    with lifecycle.changing(tournament_id) as tournament:
        RoundTable.objects.bulk_update(_rescored(tournament_id), ("score_json", "is_over"))
        for over in tournament.rounds.filter(finished_at=None).exclude(tables__is_over=False):
            _end_round(tournament, over)


def _rescored(tournament_id: int) -> list[RoundTable]:
    """The tables whose matches have moved on, with their new scores."""
    running = RoundTable.objects.filter(round__tournament=tournament_id, is_over=False)
    changed = []
    for table in running.select_related("match"):
        match = table.match
        table.is_over = bool(match.finished_at or match.cancelled_at)
        if (score := _score_of(match)) != table.score or table.is_over:
            table.set_score(score)
            changed.append(table)
    return changed


def _score_of(match: Match) -> Score:
    if match.finished_at:
        return Score.final(match.result)
    if match.cancelled_at:
        return Score(missed=match.state.began_as_bots, cancelled=True)
    played = match.state.match
    return Score.so_far(played.running_totals if played else ())


def _end_round(tournament: Tournament, over: Round) -> None:
    over.finished_at = timezone.now()
    over.save(update_fields=["finished_at"])
    alerts.end(over)
    if over.deals:
        shared_deals.reveal(over.deals)
    if tournament.finished_at:
        return
    if not tournament.has_rounds_left:
        lifecycle.finish(tournament)
    elif tournament.break_minutes:
        pause = timedelta(minutes=tournament.break_minutes) * settings.TIME_SCALE
        tournament.next_round_at = over.finished_at + pause
