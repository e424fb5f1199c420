import json

from tests.support.commands import manage


def test_a_small_load_is_played_and_measured():
    run = manage("loadtest", "--tables", "4", "--seconds", "6", "--json")
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)
    assert (report["tables"], report["errors"]) == (4, 0)
    assert 0 < report["moves"] <= 4 * 4
    for name in ("p50_ms", "p99_ms", "cpu_ms_per_move", "floor_cpu_ms_per_move"):
        assert report[name] > 0
