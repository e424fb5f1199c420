"""A private table's link is its only key, so nothing that others can reach may hold it."""

import re
from html import unescape

from django.test import Client

from game.chat import actions as chat
from game.tables.models import Kind
from tests.support.tables import finished_table, waiting_table

SAID = "aramızda kalsın"


def crawl(client, paths):
    """Every page that links lead to from `paths`."""
    pages, waiting = {}, set(paths)
    while waiting:
        path = waiting.pop()
        response = client.get(path, headers={"authorization": "Bearer sesame"})
        pages[path] = response.text + response.headers.get("Location", "")
        links = re.findall(r'href="(/(?!static/)[^"#]*)', pages[path])
        waiting |= {link for link in map(unescape, links) if "next=" not in link} - set(pages)
    return pages


def test_no_page_that_a_stranger_can_reach_names_a_private_table(members, new_member, settings):
    settings.METRICS_TOKEN = "sesame"
    private = finished_table(members, stake=100)
    chat.say(private.pk, members[0], SAID)
    waiting = waiting_table([new_member()])
    public = finished_table([new_member() for _ in range(4)], kind=Kind.PUBLIC, stake=100)
    secrets = (private.code, private.match.code, waiting.code, SAID)

    stranger = Client()
    stranger.force_login(new_member())
    starts = [
        "/",
        "/tables/all/",
        "/leaderboard/",
        "/sitemap.xml",
        "/robots.txt",
        "/metrics",
        "/staff/",
    ]
    profiles = [member.get_absolute_url() for member in type(members[0]).objects.all()]
    for client in (Client(), stranger):
        pages = crawl(client, starts + profiles)
        assert public.match.record_url() in pages, "the crawl reaches what is public"
        assert [path for path, page in pages.items() if any(s in page for s in secrets)] == []

    # A shared result is no invitation to the table and its chat.
    shared = crawl(stranger, [private.match.get_absolute_url()])
    assert private.match.record_url() in shared
    assert [path for path, page in shared.items() if private.code in page or SAID in page] == []


def test_a_link_to_another_site_does_not_carry_the_tables(client, members):
    page = client.get(waiting_table(members).get_absolute_url())
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert "noindex" in page.text
