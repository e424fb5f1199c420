"""Every route is searched for today's cards and secrets, by all who have not finished the match."""

import itertools
import re
from typing import NamedTuple

import pytest
from django.test import Client

from accounts.models import Member
from game.chat import actions as chat
from game.daily.models import DailyMatch
from game.engine.cards import DECK
from game.farming.models import Ring
from game.matches.models import Match
from game.moderation.actions import reports
from game.moderation.models import Ground, Report
from game.reviews.report import positions_in
from game.tables.actions import departure
from game.wording.cards import Face
from tests.support.daily import (
    UNTIL_MIDNIGHT,
    begin,
    daily_match,
    finish_with,
    play_through,
    set_expert,
)
from tests.support.friends import befriend
from tests.support.mistakes import playing, review_of
from tests.support.pages import download
from tests.support.rings import reported_ring
from tests.support.routes import every_route
from tests.support.tables import play_deal
from tests.support.tournaments import finished_tournament

pytestmark = pytest.mark.usefixtures("clock")

# As records and frames spell a card, and as pages draw one.
CARD = re.compile(r"""(?:"|&quot;|play |bury )([2-9TJQKA][SHDC])\b|(data-suit)=""")


class Day(NamedTuple):
    daily: DailyMatch
    finished: Match
    finisher: Member
    beginner: Member
    query: str  # It names a mistake of the finisher's, and asks each page for the most.


@pytest.fixture
def day(new_member):
    """One member has finished, and has had a review. A friend of theirs has just begun."""
    daily, finisher, beginner = daily_match("gommeli"), new_member(), new_member()
    match = play_through(finisher, daily).match
    set_expert(daily, match.result)
    [mistake] = positions_in(review_of(finisher, match, (playing, 20)))
    befriend(finisher, beginner)
    begin(beginner, daily)
    query = f"?{mistake.url.partition('?')[2]}&against=best&friends=1"
    return Day(daily, match, finisher, beginner, query)


@pytest.fixture
def known(day, new_member, moderator):
    """By a path's start: what it may name. The finisher is in a report, a ring and a tournament."""
    chat.say(day.finished.table_id, day.finisher, "hadi siktir")
    reports.report_member(day.beginner, day.finisher, Ground.CHEATING)
    departure.vacate_seat(day.finisher)
    company = [day.finisher, *(new_member() for _ in range(3))]
    reported_ring(company, company[1:])
    for member in company:
        departure.vacate_seat(member)
    tournament = finished_tournament(moderator, company)
    matches = Match.objects.filter(daily_attempt__daily=day.daily)
    return {
        "(staff/)?matches/": [match.code for match in matches],
        "(staff/)?tables/": [match.table.code for match in matches],
        "tournaments/": [tournament.code],
        "admin/game/match/": [match.pk for match in matches],
        "staff/chat/": [day.finisher.lines.get().pk],
        "staff/rings/": [Ring.objects.get().pk],
        "staff/reports/": [report.pk for report in Report.objects.all()],
    }


def every_path(day, known):
    """But for the admin of `accounts` and `ledger`, which cannot import a card."""
    by_name = {
        "name": [day.finisher.username, day.beginner.username],
        "day": [day.daily.day],
        "mode": [day.daily.mode],
        "app_label": ["game"],
        "number": [1],
    }
    for route in every_route():
        if re.match(r"admin/(?!game/)\w+/\w+/", route.template):
            continue
        keys = next((v for start, v in known.items() if re.match(start, route.template)), [1])
        for values in itertools.product(*(by_name.get(name, keys) for name in route.parameters)):
            yield route.path(dict(zip(route.parameters, values, strict=True)))


def leaks(viewer, day, paths, own_cards=()):
    """Those of the paths, and the download, that show a secret or any card but the viewer's own."""
    client, pages, names = Client(), {}, {Face(card).name: card for card in DECK}
    if viewer:
        client.force_login(viewer)
        pages["download"] = download(client)
    for path in paths:
        response = client.get(path + day.query)
        # The public pages draw cards as examples, and make no query.
        if "public_page" not in (response.context or ()):
            pages[path] = response.getvalue().decode(errors="replace")

    def shows_too_much(text):
        cards = {spelled or drawn for spelled, drawn in CARD.findall(text)}
        cards |= {card for name, card in names.items() if name in text}
        return cards - set(own_cards) or any(secret in text for secret in day.daily.deals.secrets)

    return {path for path, text in pages.items() if shows_too_much(text)}


@pytest.mark.embedded
def test_nothing_shows_to_one_who_has_not_finished_but_their_own_hand(day, known, moderator):
    moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    paths = list(every_path(day, known))
    assert leaks(moderator, day, paths) == set()
    for_all = [path for path in paths if not path.startswith(("/admin/", "/staff/"))]
    assert leaks(None, day, for_all) == set()
    hand = day.beginner.daily_attempts.get().match.state.deal_view(0).hand
    assert leaks(day.beginner, day, for_all, own_cards=hand) == set()


def test_the_same_search_finds_them_once_they_may_be_seen(day, clock):
    match, board = day.finished.get_absolute_url(), day.daily.get_absolute_url()
    public = {match, f"{match}record/", f"{match}replay/", f"{board}lines/"}
    own = public | {f"{match}review/", f"{match}retry/", day.finisher.get_absolute_url()}
    assert leaks(day.finisher, day, own | {board}) == own | {"download"}
    clock.jump(UNTIL_MIDNIGHT)
    assert leaks(None, day, public | {board}) == public | {board}


def test_finishing_another_game_opens_nothing_of_this_one(day, client, member):
    finish_with(member, daily_match("kozmaca"))
    assert client.get(day.finished.record_url()).status_code == 404
    assert client.get(f"{day.daily.get_absolute_url()}lines/").status_code == 302


def test_it_is_no_challenge_until_the_day_ends(day, client, clock):
    link = day.finished.challenge_url()
    for member in (day.finisher, day.beginner):
        client.force_login(member)
        assert client.post(link).status_code == 404
    clock.jump(UNTIL_MIDNIGHT)
    client.logout()
    assert client.post(link).url.startswith("/tables/")


def test_staff_read_its_calls_only_once_they_have_finished_it(client, member, moderator):
    daily = daily_match()
    table = begin(member, daily).table
    play_deal(table)
    chat.say(table.pk, member, "Çay!")
    trump = table.lines.get(text="trump")

    def lines_read():
        return client.get(f"/staff/tables/{table.code}/").context["lines"]

    client.force_login(moderator)
    assert [line.text for line in lines_read()] == ["Çay!"]
    finish_with(moderator, daily)
    assert trump in lines_read()
