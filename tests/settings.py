"""The site's own settings, kept away from a developer's data and from their environment."""

import os
import tempfile
from pathlib import Path

_data_dir = tempfile.TemporaryDirectory(prefix="batak-tests-")
os.environ.update(BATAK_DATA_DIR=_data_dir.name, BATAK_TIME_SCALE="1", EMAIL_URL="", SENTRY_DSN="")
# Only a site that seats an expert loads the search. All share one cache, which outlasts the run.
os.environ["BATAK_PRELOAD_SEARCH"] = "off"
os.environ["BATAK_EVENING_TOURNAMENT"] = "off"  # It would make pages depend on the time of day.
os.environ["BATAK_CACHE_DIR"] = str(Path(__file__).parents[1] / ".search_cache")

from batak_site.settings import *  # noqa: E402, F403

# Every test client loads the middleware anew, which would otherwise list every static file.
SERVESTATIC_AUTOREFRESH = True

# Its thread would outlive the test that logged an error. tests/game/trouble adds it back.
LOGGING["root"]["handlers"].remove("trouble")  # noqa: F405

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not os.environ.get("DATABASE_URL"):  # Test data need not survive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous = OFF"  # noqa: F405
else:  # A whole test may be one transaction.
    DATABASES["default"]["OPTIONS"]["options"] = "-c idle_in_transaction_session_timeout=0"  # noqa: F405
