import json

from tests.support.commands import manage


def test_a_short_run_loses_nothing():
    run = manage("chaos", "--short", "--tables", "4", "--json")
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)
    assert report["faults"] == 7
    assert report["seats_lost"] == 0
    assert report["moves_acknowledged"] > 100
    assert report["records"] >= 4
    for name in ("moves_lost", "moves_doubled", "tables_stuck", "gold_drift", "turns_lost"):
        assert report[name] == 0
