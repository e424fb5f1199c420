import gc
import itertools
import os
import uuid
from contextlib import ExitStack

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from batak_site import static_files
from game import bots
from tests.support import migrated, servers
from tests.support.site import Original


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--seed", type=int, action="append", help="run the simulation with this seed")


def opens_database(item):
    return {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker(
        "django_db"
    )


@pytest.hookimpl(tryfirst=True)  # before `-m` looks at the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & {"start_site", "browser"}:
            item.add_marker("site")
        if "start_site" in fixtures or opens_database(item):
            item.add_marker("database")
    other_stack = "embedded" if os.environ.get("DATABASE_URL") else "postgresql"
    elsewhere = [item for item in items if item.get_closest_marker(other_stack)]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if item not in elsewhere]


def pytest_collection_finish():
    """Or the collector would walk every module and every test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped") and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Django is given a fresh copy of a migrated database, and so finds nothing left to do."""
    name = connection.settings_dict["TEST"]["NAME"]
    if url := os.environ.get("DATABASE_URL"):
        migrated.copy_to_postgresql(url, name or f"test_{connection.settings_dict['NAME']}")
    else:
        migrated.copy_to_sqlite(name)
    return True


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    static_files.collect()


@pytest.fixture(autouse=True)
def _isolation(settings):
    """Each test has its own rate limits, and starts in the site's language."""
    from accounts.models.site import CACHE_KEY, SiteSettings

    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    cache.set(CACHE_KEY, SiteSettings(), None)  # as on a site in use, so that no page reads them
    translation.deactivate()


@pytest.fixture(autouse=True)
def _first_words(request):
    if opens_database(request.node):
        from tests.support.staff import restore_first_words

        request.getfixturevalue("db")
        restore_first_words()


@pytest.fixture
def expert_ready(settings, monkeypatch):
    """It searches less than at a table, to keep the tests quick."""
    bots.warm_up(settings.CACHE_DIR)
    from game.bots.expert import search

    monkeypatch.setattr(search, "FULL_EFFORT", dict.fromkeys(search.FULL_EFFORT, 1))


@pytest.fixture
def new_member(db, django_user_model):
    numbers = itertools.count()
    return lambda: django_user_model.objects.create_user(f"Oyuncu{next(numbers)}")


@pytest.fixture
def members(new_member):
    return [new_member() for _ in range(4)]


@pytest.fixture
def member(client, new_member):
    """Logged in."""
    member = new_member()
    client.force_login(member)
    return member


@pytest.fixture
def moderator(db, django_user_model):
    from tests.support.staff import make_moderator

    return make_moderator(django_user_model.objects.create_user("Nöbetçi"))


@pytest.fixture
def clock(time_machine, db):
    """Stops time. `clock.run` moves it on with the sweep running, and `clock.jump` without."""
    from tests.support.tables import Clock

    return Clock(time_machine)


@pytest.fixture(scope="session")
def embedded_original(tmp_path_factory):
    return Original(tmp_path_factory.mktemp("original"))


@pytest.fixture(scope="session")
def services_original(tmp_path_factory):
    if missing := servers.missing_programs():
        pytest.skip(f"Service tests need servers, and these are not installed: {missing}.")
    with servers.throwaway_servers() as running:
        yield Original(tmp_path_factory.mktemp("original"), running.urls)


@pytest.fixture(scope="module")
def start_site(request, tmp_path_factory):
    """Starts a real site: embedded, or as many processes when the suite runs on the services."""
    with ExitStack() as running:

        def start(time_scale, services=bool(os.environ.get("DATABASE_URL")), **env):  # noqa: B008
            original = request.getfixturevalue(f"{'services' if services else 'embedded'}_original")
            return original.start_copy(tmp_path_factory.mktemp("site"), time_scale, running, **env)

        yield start
