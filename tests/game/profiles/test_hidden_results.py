"""While others have yet to play its cards, no page depends on how a match went."""

import re

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.utils import timezone

from game.engine.live.autoplay import play_on
from game.engine.moves import parse_move
from game.friends import links
from game.matches.actions import play
from game.matches.models import Match
from game.tournaments.actions import rounds
from tests.support.daily import UNTIL_MIDNIGHT, begin, daily_match
from tests.support.friends import befriend
from tests.support.pages import download
from tests.support.routes import every_route
from tests.support.tournaments import play_round, running_matches, started_tournament

pytestmark = pytest.mark.usefixtures("clock")
TOKEN = re.compile(r'"[A-Za-z0-9]{64}"|"[-0-9a-f]{36}"')  # for forms, and new on each page


def pages(viewers, known):
    """Every route that can name the match, its table, its competition or one of its players."""
    found = {}
    for viewer in viewers:
        client = Client()
        if viewer:
            client.force_login(viewer)
            found[viewer, "download"] = download(client)
        for route in every_route():
            start = next((each for each in known if route.template.startswith(each)), None)
            for values in known.get(start, ()):
                if set(route.parameters) <= set(values):
                    path = route.path({name: values[name] for name in route.parameters})
                    cache.clear()  # A kept page would hide a leak, or run out in one world alone.
                    body = client.get(path).getvalue().decode(errors="replace")
                    found[viewer, path] = TOKEN.sub("", body)
    return found


def finish(match, declarer):
    """That seat bids all that it can, and fails."""

    def choose(state, seat):
        view = state.deal_view(seat)
        return parse_move(view.legal[-1 if view.phase == "bid" and seat == declarer else 0])

    match = Match.objects.get(pk=match.pk)
    assert play.commit(match, play_on(match.state, choose), timezone.now())


def telling(match, viewers, known, afterwards=lambda: None):
    """The paths that differ between two ways in which the match could have gone."""
    members = [player.member for player in match.players.all()]
    names = [{"name": member.username} for member in members[:2]]
    known |= {
        "players/": names,
        "staff/members/": names,
        **dict.fromkeys(("matches/", "staff/matches/"), ({"code": match.code},)),
        **dict.fromkeys(("tables/", "staff/tables/"), ({"code": match.table.code},)),
        **dict.fromkeys(("leaderboard/", "friends/", "inbox/", "staff/chat/"), ({},)),
    }
    for viewer in filter(None, viewers):
        links.link_of(viewer)  # or each world would make its own
    worlds = []
    for declarer in 0, 1:
        with transaction.atomic():
            finish(match, declarer)
            afterwards()
            worlds.append(pages(viewers, known))
            transaction.set_rollback(True)
    first, second = worlds
    return {path for (viewer, path), body in first.items() if body != second[viewer, path]}


@pytest.mark.embedded
def test_a_finished_table_tells_nothing_until_its_round_ends(new_member, moderator):
    players = [new_member() for _ in range(8)]
    tournament = started_tournament(moderator, players, same_cards=True)
    finished, slower = running_matches(tournament)
    declarer, rival = (match.players.get(seat=0).member for match in (finished, slower))
    befriend(declarer, rival)
    known = {"tournaments/": [{"code": tournament.code, "number": 1}]}

    def keep_score():
        rounds.keep_score(tournament.pk)

    assert telling(finished, [None, rival, moderator], known, keep_score) == set()
    told = telling(finished, [None], known, lambda: play_round(tournament))
    assert {declarer.get_absolute_url(), finished.get_absolute_url()} <= told


@pytest.mark.embedded
def test_todays_match_tells_nothing_but_its_total_on_the_days_board(new_member, moderator, clock):
    daily, finisher, friend = daily_match(), new_member(), new_member()
    befriend(finisher, friend)
    match = begin(finisher, daily)
    known = {"daily/": [{"day": daily.day, "mode": daily.mode}]}
    assert telling(match, [None, friend, moderator], known) == {daily.get_absolute_url()}
    told = telling(match, [None], known, lambda: clock.jump(UNTIL_MIDNIGHT))
    assert finisher.get_absolute_url() in told


def test_those_who_sat_there_find_it_counted_as_well_as_listed(client, member):
    finish(begin(member, daily_match()), declarer=0)
    page = client.get(member.get_absolute_url()).context
    assert (page["career"]["matches"], len(page["history"])) == (1, 1)
