"""A renamed site goes by its own name. Batak is then only the game."""

import pytest
from django.core.cache import cache
from django.template.loader import render_to_string

from accounts.models.site import CACHE_KEY, SiteSettings
from tests.support.pages import Document
from tests.support.tables import finished_table

NAME = "Kahve Köşesi"


@pytest.fixture(autouse=True)
def _renamed(_isolation):
    cache.set(CACHE_KEY, SiteSettings(name=NAME), None)


def test_titles_previews_and_the_manifest_have_the_name(admin_client):
    for path in ("/", "/daily/", "/rules/", "/admin/"):
        assert f"{NAME}</title>" in admin_client.get(path).text, path
    daily = Document(admin_client.get("/daily/"))
    assert daily.all("content", property="og:title") == [f"{NAME} · Günün maçı"]
    assert daily.all("content", property="og:site_name") == [NAME]
    assert admin_client.get("/manifest.webmanifest").json()["name"] == NAME


def test_so_has_the_page_of_a_server_error_which_gets_no_context():
    assert "Batak" not in render_to_string("500.html")


def test_so_have_downloads(clock, client, member):
    match = finished_table([member]).match
    for response, ending in (
        (client.get(match.record_url()), match.code),
        (client.post("/settings/data/"), member.username),
    ):
        assert f'filename="kahve-kosesi-{ending}.json"' in response["Content-Disposition"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Batak", "batak-a.csv"), ('IŞIK / "1"', "isik-1-a.csv"), ("♠♥", "a.csv")],
)
def test_any_name_makes_a_plain_file_name(name, expected):
    assert SiteSettings(name=name).file_name("a.csv") == expected
