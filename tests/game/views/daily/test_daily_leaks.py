"""Every route is searched for today's cards and secrets, by all who have not finished the match."""

import itertools
import re

import pytest
from django.apps import apps
from django.test import Client

from accounts.actions import guests
from game.actions.community import chat, reports
from game.models import Ground, Match, Review, Table
from tests.support.daily import (
    UNTIL_MIDNIGHT,
    begin,
    daily_match,
    finish_with,
    play_through,
    set_expert,
)
from tests.support.pages import download
from tests.support.routes import every_route

# As records and frames spell a card, and as pages draw one.
CARD = re.compile(r"""(?:"|&quot;|play |bury )([2-9TJQKA][SHDC])\b|(data-suit)=""")
QUERY = "?deal=2&against=best&friends=1"


@pytest.fixture
def day(new_member, moderator, clock):
    """One member has finished, and has been reported at that table. Another has just begun."""
    daily, finisher, beginner = daily_match("gommeli"), new_member(), new_member()
    match = play_through(finisher, daily).match
    set_expert(daily, match.result)
    chat.say(match.table_id, finisher, "hadi siktir")
    reports.report_member(beginner, finisher, Ground.CHEATING)
    Review.objects.create(match=match, member=finisher, seat=0, decisions=1, state="done")
    begin(beginner, daily)
    moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    return daily, finisher, beginner


def paths(daily, is_staff):
    known = {
        "code": [each.code for model in (Match, Table) for each in model.objects.all()],
        "name": [attempt.member.username for attempt in daily.attempts.all()],
        "day": [daily.day],
        "mode": [daily.mode],
    }
    for route in every_route():
        if route.template.startswith(("admin/", "staff/")) and not is_staff:
            continue
        values = (known.get(name) or keys(route) for name in route.parameters)
        for each in itertools.product(*values):
            yield route.path(dict(zip(route.parameters, each, strict=True)))


def keys(route):
    """Of the admin's model, or else of the lines and reports that staff pages name."""
    admin = re.match(r"admin/(game)/(\w+)/", route.template)
    names = [admin.groups()] if admin else [("game", "chatline"), ("game", "report")]
    newest = (apps.get_model(*name).objects.order_by("-pk")[:2] for name in names)
    return {row.pk for row in itertools.chain(*newest)}


def leaks(viewer, daily, own_cards=()):
    """The paths that show a secret, or any card but the viewer's own."""
    client, found = Client(), set()
    if viewer:
        client.force_login(viewer)
    pages = {"download": download(client)} if viewer and not viewer.is_guest else {}
    for path in paths(daily, viewer and viewer.is_staff):
        response = client.get(path + QUERY)
        # The public pages draw cards too, as examples.
        if not response.streaming and "public_page" not in (response.context or ()):
            pages[path] = response.content.decode(errors="replace")
    for path, text in pages.items():
        cards = {spelled or drawn for spelled, drawn in CARD.findall(text)}
        if cards - set(own_cards) or any(secret in text for secret in daily.deals.secrets):
            found.add(path)
    return found


def test_nothing_shows_to_one_who_has_not_finished_but_their_own_hand(day, moderator):
    daily, _, beginner = day
    for viewer in (None, guests.create(), moderator):
        assert leaks(viewer, daily) == set(), viewer
    hand = beginner.daily_attempts.get().match.state.deal_view(0).hand
    assert leaks(beginner, daily, own_cards=hand) == set()


def test_finishing_another_game_opens_nothing_of_this_one(day, client, member):
    daily, finisher, _ = day
    finish_with(member, daily_match("kozmaca"))
    assert client.get(finisher.daily_attempts.get().match.record_url()).status_code == 404
    assert client.get(f"{daily.get_absolute_url()}lines/").status_code == 302


def test_the_same_search_finds_them_once_they_may_be_seen(day, clock):
    daily, finisher, _ = day
    match = finisher.daily_attempts.get().match.get_absolute_url()
    shown = {match, f"{match}record/", f"{match}replay/", f"{daily.get_absolute_url()}lines/"}
    assert leaks(finisher, daily) >= shown | {"download"}
    clock.jump(UNTIL_MIDNIGHT)
    assert leaks(None, daily) >= shown | {daily.get_absolute_url()}
