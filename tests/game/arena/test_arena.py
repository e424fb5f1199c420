import io
import json
from statistics import mean, stdev

import pytest
from django.core.management import CommandError, call_command

from game.arena.outside import outside_view
from game.engine.games import Gommeli, Ihaleli, KozMaca
from game.engine.records.reader import read_records
from game.engine.records.referee import judge
from game.engine.views import deal_view
from tests.support.deals import after_moves, new_deal


def arena(arguments):
    output = io.StringIO()
    call_command("arena", *arguments.split(), stdout=output)
    return output.getvalue()


def report(arguments):
    return json.loads(arena(f"{arguments} --json"))


@pytest.fixture
def bot_file(tmp_path):
    def write(source):
        (tmp_path / "bot.py").write_text(source)
        return tmp_path / "bot.py"

    return write


@pytest.mark.parametrize("game", ["ihaleli --no-break-trumps", "kozmaca --strict --partners"])
def test_the_referee_accepts_the_records_and_they_bear_the_report_out(game, tmp_path):
    path = tmp_path / "out.jsonl"
    shown = report(f"--variant {game} --bot medium --against easy --deals 5 --records {path}")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    with path.open("rb") as file:
        verdicts = [judge(record) for _, record in read_records(file)]
    assert all(verdict.clean for verdict in verdicts)
    assert [record["candidate"] for record in records] == [0, 1, 2, 3] * 5
    assert len({str(record["deals"][0]["hands"]) for record in records}) == 5
    partners = "partners" in game
    options = {"strict": True, "partners": True} if partners else {"break_trumps": False}
    assert records[0]["options"] == options

    margins, contracts = [], []
    for record, verdict in zip(records, verdicts, strict=True):
        seat, [deal] = record["candidate"], verdict.deals
        own, right, opposite, left = (deal.points[(seat + steps) % 4] for steps in range(4))
        margins.append(
            own + opposite - right - left if partners else own - mean([right, opposite, left])
        )
        if partners or deal.declarer == seat:
            contracts.append(own > 0)
    by_deal = [mean(margins[first : first + 4]) for first in range(0, 20, 4)]
    assert shown["margin"] == pytest.approx(mean(by_deal), abs=0.01)
    assert shown["ci95"] == pytest.approx(1.96 * stdev(by_deal) / 5**0.5, abs=0.01)
    assert (shown["contracts_made"], shown["contracts"]) == (sum(contracts), len(contracts))


@pytest.mark.parametrize(
    ("game", "options", "plays"),
    [
        ("gommeli --option Blind=True", {"blind": True}, 3),
        ("ihaleli --partners --pair", {"break_trumps": True, "partners": True}, 2),
        (
            "kozmaca --option overtrick_limit=2 --option open_bids=true",
            {"strict": False, "partners": False, "overtrick_limit": 2, "open_bids": True},
            4,
        ),
    ],
)
def test_whole_matches_are_reported_as_the_referee_judges_them(game, options, plays, tmp_path):
    path = tmp_path / "out.jsonl"
    contest = f"--variant {game} --bot medium --against easy --deals 6 --length 3"
    shown = report(f"{contest} --records {path}")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    with path.open("rb") as file:
        verdicts = [judge(record) for _, record in read_records(file)]
    assert all(verdict.clean for verdict in verdicts)
    assert [record["options"] for record in records] == [options] * 2 * plays

    margins, wins = [], []
    for record, verdict in zip(records, verdicts, strict=True):
        rivals = list(verdict.totals[:plays])
        own = rivals.pop(record["candidate"])
        margins.append((own - mean(rivals)) / 3)
        wins.append(1 / (1 + rivals.count(own)) if own >= max(rivals) else 0)
    assert shown["deals"] == 6
    assert shown["margin"] == pytest.approx(mean(margins), abs=0.01)
    assert shown["matches_won"] == pytest.approx(mean(wins), abs=0.01)


def test_in_a_match_bots_are_told_the_score_unless_it_is_hidden(bot_file):
    path = bot_file(
        "def choose(view):\n    view['score']['deals_left']\n    return view['legal'][0]"
    )
    contest = f"--variant gommeli --bot easy --against {path} --deals 2 --length 2"
    assert "won" in arena(contest)
    with pytest.raises(CommandError, match="KeyError: 'score'"):
        arena(f"{contest} --hide-score")


def test_each_outside_bot_imports_the_files_beside_it(tmp_path):
    for name, pick in (("first", 0), ("last", -1)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "taste.py").write_text(f"PICK = {pick}")
        (tmp_path / name / "bot.py").write_text(
            "def choose(view):\n    import taste\n    return view['legal'][taste.PICK]"
        )
    players = f"--bot {tmp_path}/first/bot.py --against {tmp_path}/last/bot.py"
    assert report(f"--variant kozmaca {players} --deals 1")["margin"] > 50  # nil against 13


def test_a_crash_prints_the_view_that_repeats_it(bot_file, capsys):
    source = "def choose(view):\n    assert len(view.pop('plays')) < 9\n    return view['legal'][0]"
    with pytest.raises(CommandError, match="AssertionError"):
        arena(f"--variant gommeli --bot {bot_file(source)} --against easy --deals 1")
    view = json.loads(capsys.readouterr().err.splitlines()[-1])
    exec(source, bot := {})
    with pytest.raises(AssertionError):
        bot["choose"](view)


def test_a_bot_is_level_with_itself_whatever_the_cards():
    assert "+0.00 points a deal, ci95 ±0.00" in arena(
        "--variant ihaleli --bot easy --against easy --deals 3"
    )


def test_a_seed_repeats_a_contest(tmp_path):
    def records(seed):
        path = tmp_path / "out.jsonl"
        contest = "--variant ihaleli --bot expert --against easy --deals 1"
        arena(f"{contest} --seed {seed} --records {path}")
        return path.read_text()

    assert records(1) == records(1) != records(2)


@pytest.mark.parametrize("game", ["ihaleli", "gommeli", "kozmaca --partners"])
@pytest.mark.parametrize(
    ("bot", "against", "deals"), [("medium", "easy", 40), ("expert", "easy", 4)]
)
def test_the_higher_level_wins(game, bot, against, deals):
    assert report(f"--variant {game} --bot {bot} --against {against} --deals {deals}")["margin"] > 0


def test_an_outside_bot_plays_and_what_it_prints_stays_out_of_the_report(bot_file, capfd):
    path = bot_file("def choose(view):\n    print('hm')\n    return view['legal'].pop()")
    assert report(f"--variant kozmaca --bot easy --against {path} --deals 2")["margin"] > 50
    assert not capfd.readouterr().out


def test_the_outside_view_is_plain_and_has_the_calls_in_order():
    deal = new_deal(Ihaleli(), ["AS 2H", "KS 3S", "", ""])
    deal = after_moves(
        deal, "bid 5", "bid 6", "pass", "pass", "bid 7", "pass", "trump H", "play AS"
    )
    assert outside_view(deal_view(deal, 1)) == {
        "variant": "ihaleli",
        "options": {"break_trumps": True},
        "phase": "play",
        "seat": 1,
        "dealer": 3,
        "hand": ["KS", "3S"],
        "legal": ["play KS", "play 3S"],
        "calls": [[0, 5], [1, 6], [2, None], [3, None], [0, 7], [1, None]],
        "bids": [7, None, None, None],
        "declarer": 0,
        "trump": "H",
        "plays": [[0, "AS"]],
        "tricks_won": [0, 0, 0, 0],
        "chooser": 1,
        "seen_hands": {},
        "buried": [],
    }


def test_for_a_card_of_the_open_hand_the_outside_view_is_from_that_hand():
    deal = new_deal(Ihaleli(partners=True), ["AS 2H", "KS 3S", "4S 5D", "6S 7D"])
    deal = after_moves(deal, "bid 8", "pass", "pass", "pass", "trump H", "play AS")
    defenders = outside_view(deal_view(deal, 1))
    assert (defenders["chooser"], defenders["seen_hands"]) == (1, {"2": ["4S", "5D"]})
    view = outside_view(deal_view(after_moves(deal, "play 3S"), 0))
    assert (view["seat"], view["hand"], view["legal"]) == (2, ["4S", "5D"], ["play 4S"])
    assert (view["chooser"], view["seen_hands"]) == (0, {"0": ["2H"]})


def test_only_the_declarers_outside_view_has_what_was_buried():
    deal = new_deal(Gommeli(), ["AS", "KS", "QS"], kitty="2H 3H 4H 5H")
    deal = after_moves(deal, "bid 8", "pass", "pass", "trump S", "bury 2H")
    view = outside_view(deal_view(deal, 0))
    assert (view["phase"], view["hand"], view["buried"]) == (
        "bury",
        ["AS", "5H", "4H", "3H"],
        ["2H"],
    )
    deal = after_moves(deal, "bury 3H", "bury 4H", "bury 5H", "play AS")
    assert outside_view(deal_view(deal, 1))["buried"] == []


def test_the_outside_view_keeps_bids_sealed():
    view = outside_view(deal_view(after_moves(new_deal(KozMaca()), "bid 4"), 1))
    assert (view["calls"], view["bids"]) == ([], [None] * 4)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(", "SyntaxError"),
        ("pick = 1", "there is no function choose"),
        ("def choose(view):\n    raise OSError('a\\nb')", "deal 1: .*line 2: OSError: a b"),
        ("def choose(view):\n    raise SystemExit", "line 2: SystemExit"),
        ("def choose(view):\n    return 'bid 4'", "'bid 4' is not one of: pass, bid 5"),
        ("def choose(view):\n    pass", "None is not one of"),
        ("import os\ndef choose(view):\n    os._exit(0)", "a process died"),
    ],
)
def test_a_broken_outside_bot_is_told_in_a_line(bot_file, source, message):
    with pytest.raises(CommandError, match=rf"\A.*{message}.*\Z"):
        arena(f"--variant ihaleli --bot easy --against {bot_file(source)} --deals 2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--against master", "'master' is neither a level"),
        ("--against missing.py", "missing.py: no such file"),
        ("--strict", "ihaleli has no option --strict"),
        ("--option blind=true", "no option blind; it has break_trumps, partners, open_hand"),
        ("--option open_hand=false", "ihaleli has no option open_hand"),
        ("--option partners", "is not NAME=VALUE"),
        ("--option partners=1", "partners is one of false, true, and not 1"),
        ("--partners --option partners=false", "partners is given two values"),
        ("--variant kozmaca --option overtrick_limit=4", "one of 0, 1, 2, 3, and not 4"),
        ("--pair", "--pair needs a game with partners"),
        ("--hide-score", "--hide-score needs --length"),
        ("--length 5", "1 deals do not make whole matches of 5"),
        ("--deals 0", "'0' is not a whole number above 0"),
        ("--records missing/out.jsonl", "missing/out.jsonl: No such file"),
    ],
)
def test_a_bad_argument_is_told_in_a_line(arguments, message):
    with pytest.raises(CommandError, match=rf"\A.*{message}.*\Z"):
        arena(f"--variant ihaleli --bot easy --against easy --deals 1 {arguments}")
