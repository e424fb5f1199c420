import subprocess
import sys
import threading

import pytest
from django.conf import settings

from game import bots
from game.bots.expert import machine_code, readiness
from game.engine.games import Ihaleli
from tests.support.bots import choice, view_to_move
from tests.support.deals import new_deal

WEB_PROCESS = """
import sys
import batak_site.asgi, batak_site.urls, game.tasks
from game import bots
assert not bots.is_ready()
assert not {"numba", "numpy"} & set(sys.modules)
"""


@pytest.fixture
def not_ready(monkeypatch):
    monkeypatch.setattr(readiness, "_ready", threading.Event())


def test_a_web_process_loads_neither_numba_nor_numpy():
    subprocess.run([sys.executable, "-c", WEB_PROCESS], cwd=settings.BASE_DIR, check=True)


def test_the_expert_refuses_to_move_before_it_is_ready(not_ready):
    with pytest.raises(bots.NotReadyError):
        choice(new_deal(Ihaleli()), bots.Level.EXPERT)
    with pytest.raises(bots.NotReadyError):
        bots.appraise(view_to_move(new_deal(Ihaleli())), seed=0)


def test_a_cache_that_cannot_be_made_is_told_in_a_line(not_ready, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(bots.NotReadyError, match=r"\A[^\n]*File exists[^\n]*\Z"):
        bots.warm_up(tmp_path / "file" / "cache")
    assert not bots.is_ready()


def test_the_process_that_warms_up_only_reads_the_cache(expert_ready):
    choice(new_deal(Ihaleli()), bots.Level.EXPERT)
    for function in machine_code.ENTRY_POINTS:
        assert function.stats.cache_path.startswith(str(settings.CACHE_DIR))
        assert function.stats.cache_hits
        assert not function.stats.cache_misses
        assert function.targetoptions["nogil"]


def test_a_change_to_any_source_file_moves_the_cache(tmp_path):
    (tmp_path / "caller.py").write_text("from callee import LIMIT")
    (tmp_path / "callee.py").write_text("LIMIT = 1")
    before = machine_code.fingerprint(tmp_path)
    (tmp_path / "callee.py").write_text("LIMIT = 2")
    assert machine_code.fingerprint(tmp_path) != before
