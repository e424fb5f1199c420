"""Tournaments in the test database."""

import random
from datetime import timedelta

from django.utils import timezone

from accounts.models import SiteSettings
from game.engine.live.autoplay import play_on
from game.engine.moves import parse_move
from game.matches.actions import play
from game.matches.models import Match
from game.tournaments.actions import entrants, organising, planning, rounds
from game.tournaments.models import RoundTable, Tournament
from game.tournaments.scoreboard import Scoreboard


def new_tournament(organiser, players=(), **settings):
    draft = Tournament(**{"name": "Cuma akşamı", "round_count": 2, "deal_count": 1, **settings})
    tournament = organising.create(organiser, draft)
    for player in players:
        entrants.join(tournament.pk, player)
    return tournament


def started_tournament(organiser, players, **settings):
    tournament = new_tournament(organiser, players, **settings)
    rounds.start(tournament.pk, organiser)
    return tournament


def finished_tournament(organiser, players, **settings):
    tournament = started_tournament(organiser, players, round_count=1, **settings)
    play_round(tournament)
    return tournament


def board_of(tournament):
    return Scoreboard(Tournament.objects.get(pk=tournament.pk))


def running_matches(tournament):
    tables = RoundTable.objects.filter(round__tournament=tournament).values("match")
    return list(Match.objects.filter(pk__in=tables, due_at__isnull=False).order_by("pk"))


def play_out(match, **limit):
    """With legal moves at random, as far as `play_on` goes."""
    rng = random.Random(match.code)

    def choose(state, seat):
        return parse_move(rng.choice(state.deal_view(seat).legal[:3]))

    # On a running site, a bot may have moved since the match was read.
    while not play.commit(match, play_on(match.state, choose, **limit), timezone.now()):
        match = Match.objects.get(pk=match.pk)


def play_round(tournament):
    for match in running_matches(tournament):
        play_out(match)
    rounds.keep_score(tournament.pk)


def play_round_on_site():
    """For `Site.call`."""
    play_round(Tournament.objects.open().latest("pk"))


def hold_evening_in(seconds):
    """For `Site.call`: the operator sets an hour that is that far off."""
    hour = timezone.localtime(timezone.now() + timedelta(seconds=seconds)).time()
    SiteSettings.objects.update_or_create(pk=1, defaults={"evening_at": hour})
    planning.plan()
