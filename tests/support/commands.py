"""manage.py in a process of its own, with no setting but those that are given."""

import os
import subprocess
import sys

from tests.support.site import ROOT


def bare_environment(**variables):
    kept = ("PATH", "LANG", "TMPDIR", "PYTHONDONTWRITEBYTECODE")
    return {name: os.environ[name] for name in kept if name in os.environ} | variables


def manage(*arguments, **variables):
    folders = {name: os.environ.get(name, "") for name in ("BATAK_DATA_DIR", "BATAK_CACHE_DIR")}
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=bare_environment(**folders | variables),
        capture_output=True,
        text=True,
        check=False,
    )
