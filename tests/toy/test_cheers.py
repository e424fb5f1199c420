import json
import random
import time
import tomllib
from contextlib import ExitStack

import pytest

from tests.support.client import CSRF_TOKEN, finished, play_one_move, start_match
from tests.support.site import ROOT
from tests.support.visitors import PASSWORD, sign_up


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=0.3, DJANGO_SETTINGS_MODULE="tests.toy.settings")


@pytest.fixture(scope="module")
def players(site):
    """Four who have finished a match. The last has a password."""
    visitors = [*(site.visitor() for _ in range(3)), sign_up(site.urls[0], "Gezgin")]
    rng = random.Random(0)
    with ExitStack() as stack:
        _, tabs = start_match(visitors, stack)
        while not finished(tabs):
            play_one_move(tabs, rng)
    return visitors


def page(visitor):
    return json.loads(visitor.get("/cheers/"))


def wait_for_total(visitor, total):
    deadline = time.monotonic() + 60
    while page(visitor)["in_all"] != total:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_it_has_a_page(site):
    assert page(site.visitor())["yours"] == 0


def test_it_hears_of_the_end_of_a_match(players):
    assert page(players[0])["yours"] == 1


def test_its_notice_is_in_the_inbox(players):
    assert "Three cheers" in players[0].get("/inbox/")


def test_it_has_a_part_in_the_download(players):
    with players[0]._open("/settings/data/", f"csrfmiddlewaretoken={CSRF_TOKEN}".encode()) as file:
        assert json.load(file)["cheers"] == [{"count": 1}]


def test_its_periodic_task_runs_and_it_forgets_a_deleted_member(players):
    wait_for_total(players[0], 4)
    players[3].post("/settings/delete/", password=PASSWORD)
    wait_for_total(players[0], 3)


def test_the_linter_holds_the_order_of_the_sites_features(settings):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    [layers] = [each["layers"] for each in contracts["contracts"] if "containers" in each]
    in_order = [f"game.{layer}" for layer in layers[1 : len(settings.FEATURES) + 1]]
    assert in_order == settings.FEATURES
