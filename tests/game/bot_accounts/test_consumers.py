"""Other people's bots at a real site: the manual's example, faults, and what a token opens."""

import json
import re
import shlex
import textwrap
from contextlib import ExitStack, closing
from urllib.request import Request, urlopen

import pytest

from tests.support.bot_accounts import new_token, press, program_socket, running
from tests.support.site import ROOT
from tests.support.timing import SHORT_PAUSES, patient

MANUAL = (ROOT / "docs" / "clients" / "writing-a-bot.md").read_text()
EXAMPLE = textwrap.dedent(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
ARENA, PLAY = (shlex.split(line) for line in re.findall(r"^ +batak (.*)", MANUAL, re.MULTILINE))
# It wins every auction, so that it names trumps, buries, and plays the open hand.
BOLD = "def choose(view):\n    return view['legal'][-1]"


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=1.5, **patient(**SHORT_PAUSES))


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def run_bot(site, stack, tmp_path):
    def run(name, token, source):
        (folder := tmp_path / name).mkdir()
        (folder / "bot.py").write_text(source)
        return stack.enter_context(running([*PLAY[:-1], site.url], folder, token))

    return run


def host_with(owner, stack, bots, **choices):
    path = owner.open_table(**choices)
    for name, bot in bots.items():
        before = bot.said.count("At a table")
        assert owner.post(f"{path}invite-bot/", name=name) == path
        bot.until_it_says("At a table", times=before + 1)
    host = stack.enter_context(owner.connect(path))

    def started():  # A bot that has just come changes the table's version.
        if host.table["status"] == "waiting":
            host.send("start", version=host.table["version"])
            host.until(lambda: host.refusals or host.match, "an answer")
            host.refusals.clear()
        return host.match

    host.until(started, "the start")
    host.until_dealt()
    return host


def play_until(host, condition):
    answered = set()

    def reached():
        view = host.view
        if condition(view):
            return True
        if view["deal"]["legal"] and view["step"] not in answered:
            answered.add(view["step"])
            host.send("move", step=view["step"], move=view["deal"]["legal"][0])
        return False

    host.until(reached, "the play to go on")


def frames(tab):
    return [json.loads(text) for text in tab.received]


def closing_code(tab):
    tab.until(lambda: not tab.reader.is_alive(), "the socket to close")
    return tab.socket.close_code


def test_the_manuals_example_runs_in_the_arena(tmp_path):
    (tmp_path / "bot.py").write_text(EXAMPLE)
    with running(ARENA, tmp_path, token="") as arena:
        assert arena.process.wait() == 0, arena.said


def test_the_manuals_example_plays_every_game_and_comes_back_after_a_restart(site, stack, run_bot):
    owner = site.visitor()
    example = run_bot("example", new_token(owner, "Ornek"), EXAMPLE)
    bold = run_bot("bold", new_token(owner, "Cesur"), BOLD)
    for each in (example, bold):
        each.until_it_says("Connected as Bot-")
    site.kill(site.web[0])
    site.launch(site.web[0])
    for each in (example, bold):
        each.until_it_says("Connected as Bot-", times=2)

    for mode in ("ihaleli", "ihaleli-partners", "gommeli", "kozmaca"):
        host = host_with(owner, stack, {"örnek": example, "BOT-CESUR": bold}, mode=mode)
        assert host.table["match"]["names"][1:3] == ["Bot-Ornek", "Bot-Cesur"]
        play_until(host, lambda view: view["deal"]["winners"])
        players = host.view["players"][1:3]
        assert [(each["control"], each["timeouts"]) for each in players] == [("member", 0)] * 2
        assert all(host.view["shuffle"]["salts"][1:3])
        if mode != "kozmaca":
            host.move("leave")
            host.until(lambda host=host: host.room["seat"] is None, "the host to leave")
            press(owner, "leave")
            press(owner, "leave")

    for deal in range(3):
        play_until(host, lambda view, n=deal: (view["deal_index"], view["phase"]) == (n, "play"))
        host.move("surrender")
    example.until_it_says("Finished in place")
    finished = host.match["match"]
    host.send("rematch")
    host.until(lambda: host.match["match"] != finished, "the rematch")
    assert host.table["match"]["names"][1:3] == ["Bot-Ornek", "Bot-Cesur"]

    press(owner, "revoke")
    assert example.process.wait() == 2
    assert "was revoked" in example.said


def test_a_faulty_bot_is_told_why_and_gets_the_ordinary_timeout(site, stack, run_bot):
    faults = {
        "Kirik": ("view['nothing']", "bot.py, line 4: KeyError: 'nothing'"),
        "Hileci": ("'bid 2'", "bot.py: 'bid 2' is not one of: bid 0, bid 3"),
        "Uykucu": ("time.sleep(600)", "bot.py: too slow"),
    }
    source = (
        "import time\ndef choose(view):\n    if view['phase'] == 'bid':\n        return {}\n"
        "    return view['legal'][0]"
    )
    owner = site.visitor()
    bots = {n: run_bot(n, new_token(owner, n), source.format(faults[n][0])) for n in faults}
    host = host_with(owner, stack, bots, mode="kozmaca", speed="fast")
    play_until(host, lambda view: view["deal"]["winners"])

    assert host.view["deal"]["bids"][1:] == [3, 3, 3]
    assert [each["timeouts"] for each in host.view["players"][1:]] == [1, 1, 1]
    for name, (_, reason) in faults.items():
        bots[name].until_it_says("The clock ran out")
        assert reason in bots[name].said
    [view] = re.findall(r"^\{.*", bots["Kirik"].said, re.MULTILINE)
    assert json.loads(view)["variant"] == "kozmaca"


def test_a_token_opens_only_its_own_seat(site, stack):
    owner = site.visitor()
    token = new_token(owner, "Merakli")
    path = owner.open_table()
    host = stack.enter_context(owner.connect(path))

    page = Request(f"{site.url}/settings/", headers={"Authorization": f"Bearer {token}"})
    with urlopen(page) as answer:
        assert "/accounts/login/" in answer.url
    for wrong, at in (
        (token, f"{path}socket/"),
        (token[:-1], "/bot/socket/"),
        ("", "/bot/socket/"),
    ):
        with closing(program_socket(site, wrong, at)) as refused:
            assert closing_code(refused) == 4401

    bot = stack.enter_context(closing(program_socket(site, token)))
    assert bot.ask("stand") == "no_seat"
    assert bot.ask("sit") == "not_for_programs"
    owner.post(f"{path}invite-bot/", name="merakli")
    bot.until(lambda: bot.room, "its seat")
    assert host.ask("say", text="Hoş geldin") is None
    assert bot.ask("say", text="Hoş bulduk") == "not_for_programs"
    assert bot.ask("emoji", emoji="👍") == "not_for_programs"

    host.until(lambda: host.table["seats"][1], "the bot")
    host.send("clear_seat", seat=1, version=host.table["version"])
    assert closing_code(bot) == 4410
    assert {frame["type"] for frame in frames(bot)} - {"ping"} == {"welcome", "refused", "table"}
    assert bot.room["seat"] == 1


def test_a_newer_socket_or_token_ends_the_older(site, stack):
    owner = site.visitor()
    token = new_token(owner, "Ikiz")
    first = stack.enter_context(closing(program_socket(site, token)))
    first.until(lambda: first.received, "the welcome")
    second = stack.enter_context(closing(program_socket(site, token)))
    assert closing_code(first) == 4409
    press(owner, "token")
    assert (closing_code(second), second.refusal()["reason"]) == (4401, "bad_token")
