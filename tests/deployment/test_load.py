import json

from game.engine.games import MODES
from tests.support.commands import manage


def test_a_small_load_is_played_and_measured():
    run = manage("loadtest", "--tables", "5", "--seconds", "6", "--finished-matches", "3", "--json")
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)
    assert (report["tables"], report["errors"]) == (5, 0)
    assert 0 < report["moves"] <= 5 * 4
    assert report["sockets"] == 2 * sum(game.seats for game in MODES.values())
    for name in ("p50_ms", "p99_ms", "cpu_ms_per_move", "floor_cpu_ms_per_move"):
        assert report[name] > 0
