"""A real site on loopback, with members to visit it. It must log no stack trace."""

from pathlib import Path

from batak_site.bench import site
from tests.support.client import Visitor

ROOT = Path(__file__).parents[2]


class Site(site.Site):
    sessions = None

    def __exit__(self, *error):
        super().__exit__(*error)
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
        assert list(self.cwd.iterdir()) == [], "the site writes only to its data folder"

    def visitor(self):
        """A new member. One after another, they are spread over the web processes."""
        if not self.sessions:
            self.sessions = self.call("batak_site.bench.seeding.members", 60)
        name, session = self.sessions.pop()
        return Visitor(self.urls[len(self.sessions) % len(self.urls)], name, session)
