"""How the leaderboards, a profile, a wallet and the audit fare on a large site."""

import subprocess
import sys
import time

from ledger.leaderboards import PAGE_SIZE
from ledger.models import Entry
from tests.bench import large_site
from tests.bench.measuring import (
    Figures,
    client_of,
    measure_page,
    scratch_database,
    settle_database,
)

# A process inherits its parent's peak, so the audit is measured from a small one in between.
_PEAK_KB = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def run() -> dict[str, Figures]:
    with scratch_database() as env:
        regular, last_ranked = large_site.seed()
        settle_database()
        last_page = large_site.MEMBERS // PAGE_SIZE
        pages = {
            "rating_board": (last_ranked, "/leaderboard/"),
            "rating_board_last_page": (last_ranked, f"/leaderboard/?page={last_page}"),
            "rating_board_middle": (last_ranked, f"/leaderboard/?page={last_page // 2}"),
            "gold_board": (last_ranked, "/leaderboard/?board=gold"),
            "wins_board_last_page": (last_ranked, f"/leaderboard/?board=wins&page={last_page}"),
            "regulars_profile": (last_ranked, regular.get_absolute_url()),
            "regulars_wallet": (regular, "/wallet/"),
        }
        return {
            "size": {"members": large_site.MEMBERS, "entries": Entry.objects.count()},
            **{name: measure_page(client_of(who), path) for name, (who, path) in pages.items()},
            "audit": _audit(env),
        }


def _audit(env: dict[str, str]) -> Figures:
    started = time.perf_counter()
    audit = [sys.executable, sys.argv[0], "audit"]
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_KB, *audit], env=env))
    return {"seconds": round(time.perf_counter() - started, 1), "peak_mb": round(peak / 1024)}
