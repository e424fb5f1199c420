import copy
import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from game.engine.cards import DECK
from tests.support.records import DEAL, HANDS, RECORD, SALTS, record, whole_deal
from tests.support.site import ROOT


@pytest.fixture
def referee(tmp_path):
    def run(content):
        path = tmp_path / "records"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        output, status = io.StringIO(), 0
        try:
            call_command("referee", str(path), stdout=output)
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line) for line in output.getvalue().splitlines()]

    return run


VERDICT = {
    "illegal": None,
    "deals": [
        {
            "phase": "trump",
            "legal": {"0": ["trump S", "trump H", "trump D", "trump C"]},
            "timeout": {"0": "trump S"},
            "declarer": 0,
            "contract": 12,
            "trump": None,
            "tricks": [0, 0, 0, 0],
            "points": None,
            "fair": True,
        }
    ],
    "totals": None,
    "places": None,
    "prizes": None,
}


def test_it_reads_standard_input_and_needs_no_database_or_data_folder():
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "batak_site.settings",
        "DATABASE_URL": "",
        "BATAK_DATA_DIR": f"{os.devnull}/none",
    }
    command = [sys.executable, "manage.py", "referee", "-"]
    output = subprocess.check_output(command, cwd=ROOT, env=env, input=json.dumps(RECORD).encode())
    assert json.loads(output) == VERDICT


def test_a_match_has_standings_only_when_all_its_deals_are_done(referee):
    _, [complete] = referee(record(deals=[whole_deal()]))
    assert complete["totals"] == complete["deals"][0]["points"]
    assert 380 <= sum(complete["prizes"]) <= 385
    _, [cut_short] = referee(record(deals=[whole_deal()], length=5))
    assert cut_short["totals"] is cut_short["places"] is cut_short["prizes"] is None


def test_the_first_illegal_move_is_named_and_later_records_are_still_judged(referee):
    foul = record({"moves": [[1, "bid 6"], [2, "bid 6"], [0, "pass"]]})
    assert referee(f"{json.dumps(foul)}\n{json.dumps(RECORD)}\n".encode()) == (
        1,
        [{"illegal": {"deal": 0, "move": 1, "reason": "bad_bid"}}, VERDICT],
    )


@pytest.mark.parametrize(
    "tampered",
    [
        record({"hands": [HANDS[1], HANDS[0], *HANDS[2:]]}),
        record({"commitment": "0" * 64}),
        record({"commitment": None}),
        record({"dealer": 1, "moves": []}),
        record(salts=["c" * 32, *SALTS[1:]]),
        record(bots=[3]),
        record(deals=[whole_deal(), {**DEAL, "moves": []}]),
    ],
)
def test_a_tampered_deal_is_unfair(referee, tampered):
    status, [verdict] = referee(tampered)
    assert (status, verdict["deals"][-1]["fair"]) == (1, False)


def test_without_a_secret_fairness_is_unknown(referee):
    status, [verdict] = referee(record({"secret": None}))
    assert (status, verdict["deals"][0]["fair"]) == (0, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1254"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_a_file_however_an_editor_saved_it(referee, encoding, indent, newline):
    one = json.dumps(RECORD, indent=indent, ensure_ascii=False)
    text = f"\n{one}\n\n{one}".replace("\n", newline)
    assert referee(text.encode(encoding)) == (0, [VERDICT, VERDICT])


ONE_LINE = json.dumps(RECORD).encode() + b"\n"


def gommeli(**changes):
    hands = [DECK[first:][:16] for first in (0, 16, 32)]
    deal = {"dealer": 0, "hands": hands, "kitty": DECK[48:], "moves": [], **changes}
    return {"format": 1, "variant": "gommeli", "deals": [deal]}


def with_first_card(card):
    hands = copy.deepcopy(HANDS)
    hands[0][:1] = [card] if card else []
    return record({"hands": hands})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: There is no record here"),
        (b"\n\nhello", "line 3: A record starts with “{”, but this starts with 'hello'"),
        (b"\x1b[2J", r"starts with '\\x1b"),
        (b'{"format": 1,\n\n "variant": oops}', "line 1: .*broken on line 3, column 13, at 'oops"),
        (b'{"format": 1', "line 1: The record is cut short"),
        (b'{"format": 1, "varia\n', "line 1: The record is cut short"),
        (b'{"format": 1\n' + ONE_LINE * 1000, "line 1: The JSON is broken on line 2, column 1"),
        (b"[" * 100_000, "line 1: A record nests at most 20 deep"),
        (b"\n" + b" " * 600_000, "line 2: A record has at most 500000 characters"),
        (b'{"deals": [\n' + b"1,\n" * 200_000, "line 1: A record has at most 500000 characters"),
        (ONE_LINE + b"{}", "line 2: The key “format” is missing"),
        (b'{"format": 1' + b"0" * 5000 + b"}", "format: Format 10+ is unknown"),
        ({"format": 2, "rounds": []}, "format: Format 2 is unknown.* reads format 1"),
        (ONE_LINE.replace(b'"dealer"', b'"dealer": 1, "Dealer"'), r"\[0\].dealer: .*given twice"),
        (
            record(variant="gomme"),
            "variant: The game 'gomme' is unknown.*ihaleli, gommeli, kozmaca",
        ),
        (record(options={"blind": True}), "options: .*'blind' is unknown.*break_trumps"),
        (
            record(options={"break_trumps": 1}),
            "options.break_trumps: This must be one of: true, false",
        ),
        (record(variant="kozmaca", options={"lowest_bid": True}), "lowest_bid: .* one of: 3, 1"),
        (record(variant="kozmaca", options={"overtrick_limit": 4}), "one of: 0, 1, 2, 3"),
        (record(variant="gommeli"), "salts: This game has 3 seats, but this list has 4"),
        (gommeli(kitty=None), r"deals\[0\]: The key “kitty” is missing"),
        (gommeli(kitty=DECK[49:]), r"kitty: The kitty must be 4 different cards"),
        (gommeli(kitty=DECK[47:51]), r"kitty: TC is dealt twice: seat 2 already has it"),
        (gommeli(moves=[[3, "pass"]]), r"moves\[0\]\[0\]: This game's seats are 0 to 2"),
        (record(stake=-1), "stake: This must be a whole number"),
        (record(salts=["\ud800", "", "", ""]), r"salts\[0\]: This must be a list of salts"),
        (record(deals=[]), "deals: This must be a list of one deal or more"),
        (record(deals=[{"dealer": 0}]), r"deals\[0\]: The key “hands” is missing"),
        (record(length=0), "length: The length is 0, but the number of deals is 1"),
        (record({"dealer": 4}), r"deals\[0\].dealer: This game's seats are 0 to 3"),
        (record({"secret": "xyz"}), r"deals\[0\].secret: This must be 64 hex digits"),
        (record({"moves": [[1, "pass"], [2, "fold"]]}), r"moves\[1\]: 'fold' is not a move"),
        (record({"moves": [[1, "bid 1 0"]]}), r"moves\[0\]: 'bid 1 0' is not a move"),
        (with_first_card(None), r"deals\[0\].hands\[0\]: This hand has 12 cards, not 13"),
        (with_first_card("1S"), r"hands\[0\]: '1S' is not a card"),
        (with_first_card("♣4"), r"hands\[0\]: 4C is dealt twice: seat 0 already has it"),
        (with_first_card(HANDS[2][0]), r"hands\[2\]: .. is dealt twice: seat 0 already has it"),
        (
            ONE_LINE + json.dumps(record(deals=RECORD["deals"] * 2)).encode(),
            r"line 2: deals\[0\]: This deal is unfinished, but is not the last",
        ),
        (
            record(deals=[whole_deal(), {"dealer": 3, "hands": HANDS, "moves": []}]),
            r"deals\[1\].dealer: The dealer is seat 3, but the deal passes to seat 1",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_with_its_line(referee, content, message):
    with pytest.raises(CommandError, match=message) as error:
        referee(content)
    assert error.value.returncode == 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nothing: No such file") as error:
        call_command("referee", str(tmp_path / "nothing"))
    assert error.value.returncode == 2
