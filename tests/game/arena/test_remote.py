"""`batak bot`, as far as it goes without a site. tests/game/consumers has the rest."""

from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command

from game.arena import ArenaError
from game.arena.outside import Thinker

VIEW = {"legal": ["pass", "bid 5"]}


@contextmanager
def thinking(folder, **files):
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source)
    thinker = Thinker(folder / "bot.py")
    try:
        yield thinker
    finally:
        thinker.stop()


def test_only_the_last_question_is_answered(tmp_path):
    with thinking(tmp_path, bot="def choose(view):\n    return view['legal'].pop()") as thinker:
        thinker.ask({"legal": ["bid 3"]})
        thinker.ask(VIEW)
        assert not thinker.is_thinking, "one that is still loading must not be taken for stuck"
        assert thinker.answer(patience=None) == "bid 5"


def test_an_error_in_a_file_beside_the_bot_is_traced_to_it(tmp_path):
    files = {"bot": "from brain import choose", "brain": "def choose(view):\n    1 / 0"}
    with thinking(tmp_path, **files) as thinker:
        thinker.ask(VIEW)
        with pytest.raises(ArenaError, match=r"brain\.py, line 2: ZeroDivisionError"):
            thinker.answer(patience=None)
        assert thinker.is_alive


def test_a_process_that_dies_is_told_of(tmp_path):
    with thinking(tmp_path, bot="import os\ndef choose(view):\n    os._exit(7)") as thinker:
        thinker.ask(VIEW)
        with pytest.raises(ArenaError, match="its process died, with code 7"):
            thinker.answer(patience=None)
        assert not thinker.is_alive


@pytest.mark.parametrize(
    ("token", "site", "message"),
    [
        ("", "http://127.0.0.1", "Set BATAK_BOT_TOKEN"),
        ("batak_…", "http://127.0.0.1", "Set BATAK_BOT_TOKEN"),
        ("batak_0", "127.0.0.1", "is not an address"),
        ("batak_0", "http://127.0.0.1:port", "is not an address"),
        ("batak_0", "http://127.0.0.1", "missing.py: no such file"),
    ],
)
def test_a_mistake_is_told_before_it_connects(monkeypatch, token, site, message):
    monkeypatch.setenv("BATAK_BOT_TOKEN", token)
    with pytest.raises(CommandError, match=message):
        call_command("bot", "missing.py", "--site", site)
