"""A real site on loopback, with members to visit it. It must log no stack trace."""

import itertools
import shutil
from pathlib import Path

from django.core.management import call_command

from batak_site import static_files
from tests.bench import servers, site
from tests.support import migrated
from tests.support.client import Visitor

ROOT = Path(__file__).parents[2]
MEMBERS_AT_ONCE = 60


class Site(site.Site):
    sessions = None

    def __exit__(self, *error):
        super().__exit__(*error)
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
        assert list(self.cwd.iterdir()) == [], "the site writes only to its data folder"

    def visitor(self):
        """A new member. One after another, they are spread over the web processes."""
        if not self.sessions:
            self.sessions = self.call("tests.bench.seeding.members", MEMBERS_AT_ONCE)
        name, session = self.sessions.pop()
        return Visitor(self.urls[len(self.sessions) % len(self.urls)], name, session)


class Original:
    """Members and static files are made once, and copied for each site."""

    def __init__(self, folder, urls=None):
        self._folder, self._urls, self._numbers = folder, urls, itertools.count()
        if urls:
            urls = {"DATABASE_URL": migrated.copy_to_postgresql(urls["DATABASE_URL"], "original")}
        else:
            migrated.copy_to_sqlite(folder / "batak.sqlite3")
        unstarted = Site(folder, 1, urls)
        self._key = unstarted.env["SECRET_KEY"]
        self._sessions = unstarted.call(f"{__name__}._prepare")

    def copy(self, folder):
        """Of the data folder. Gives the settings that go with it."""
        shutil.copytree(
            self._folder, folder, ignore=shutil.ignore_patterns("cwd"), dirs_exist_ok=True
        )
        return {"BATAK_DATA_DIR": str(folder), "SECRET_KEY": self._key}

    def start_copy(self, folder, time_scale, running, **env):
        self.copy(folder)
        urls = None
        if self._urls:
            redis = servers.Redis(folder)
            running.callback(redis.kill)
            redis.start()
            urls = {"DATABASE_URL": self._copy_of_database(), "REDIS_URL": redis.url}
        copy = Site(folder, time_scale, urls, SECRET_KEY=self._key, **env)
        copy.sessions = list(self._sessions)
        running.push(copy).start()  # Entering it would migrate again.
        return copy

    def _copy_of_database(self):
        url, name = self._urls["DATABASE_URL"], f"site{next(self._numbers)}"
        return migrated.new_database(url, name, template="original")


def _prepare():
    from tests.bench.seeding import members

    call_command("migrate", verbosity=0)  # for the permissions, which follow the code
    static_files.collect()
    return members(MEMBERS_AT_ONCE)
