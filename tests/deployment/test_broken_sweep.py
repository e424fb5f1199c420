import json

from tests.support.commands import manage


def test_the_chaos_run_fails_without_the_sweep():
    run = manage("chaos", "--short", "--tables", "1", "--break-sweep", "--json")
    assert run.returncode == 1
    assert "The run failed on tables_stuck" in run.stderr
    assert json.loads(run.stdout)["tables_stuck"] > 0
