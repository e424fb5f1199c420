"""The steps of docs/running/backups.md, on a site with a past and a match under way."""

import random
import re
import subprocess
from contextlib import ExitStack

from tests.bench.servers import find, throwaway_servers
from tests.support import migrated
from tests.support.client import play_one_move, start_match
from tests.support.commands import manage
from tests.support.site import Site
from tests.support.visitors import log_in, sign_up


def test_a_site_is_backed_up_moved_to_postgresql_backed_up_again_and_plays_on(tmp_path):
    old, new, rng = tmp_path / "old", tmp_path / "new", random.Random(0)
    old.mkdir()
    new.mkdir()
    migrated.copy_to_sqlite(old / "batak.sqlite3")
    archive, backup = tmp_path / "first.zip", tmp_path / "batak.sqlite3"
    with Site(old, 5, None) as site, ExitStack() as stack:
        visitors = [site.visitor() for _ in range(3)] + [sign_up(site.url, "Çağrı")]
        path, tabs = start_match(visitors, stack, stake=100)
        while len(tabs[0].view["deal"]["plays"]) < 6:
            play_one_move(tabs, rng)
        tabs[0].ask("say", text="Şansın açık olsun")
        position = [tab.view["deal"] for tab in tabs]
        # The newest member goes, and their wallet stays behind under their key.
        sign_up(site.url, "Giden").post("/settings/delete/", password="kupa-kizi-52")
        site.manage("backup", str(archive))
        key = site.env["SECRET_KEY"]

    assert manage("restore", archive, BATAK_DATA_DIR=str(backup.parent)).returncode == 0

    with throwaway_servers() as servers:
        first = servers.postgresql.url
        moved = manage("import_sqlite", backup, DATABASE_URL=first)
        assert re.match(r"Copied \d+ rows.*\nAll accounts sum to zero", moved.stdout), moved.stderr
        again = manage("import_sqlite", backup, DATABASE_URL=first)
        assert (again.returncode, "has members" in again.stderr) == (1, True)

        restored, dump = first.removesuffix("postgres") + "restored", tmp_path / "second.zip"
        subprocess.run([find("createdb"), "--maintenance-db", first, "restored"], check=True)
        assert manage("backup", dump, DATABASE_URL=first, SECRET_KEY=key).returncode == 0
        assert "is of PostgreSQL" in manage("restore", dump, BATAK_DATA_DIR=str(new)).stderr
        assert "has tables already" in manage("restore", dump, DATABASE_URL=first).stderr
        done = manage("restore", dump, DATABASE_URL=restored, SECRET_KEY=key)
        assert (done.stderr, "All accounts sum to zero" in done.stdout) == ("", True)

        with (
            Site(new, 5, None, DATABASE_URL=restored, SECRET_KEY=key) as site,
            ExitStack() as stack,
        ):
            for visitor in visitors:
                visitor.url = site.url
            visitors[3] = log_in(site.url, "Çağrı")
            tabs = [stack.enter_context(visitor.connect(path)) for visitor in visitors]
            for tab in tabs:
                tab.until_dealt()
            assert [tab.view["deal"] for tab in tabs] == position
            tabs[1].until(lambda: tabs[1].heard == ["Şansın açık olsun"], "the chat")
            play_one_move(tabs, rng)
            assert "2.500" in sign_up(site.url, "Gelen").get("/wallet/")
