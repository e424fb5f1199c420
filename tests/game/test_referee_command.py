import copy
import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from game.engine import shuffle
from game.engine.deal import Deal
from game.engine.games import Ihaleli
from tests.support.site import ROOT

SECRET = "00" * 31 + "01"
SALTS = ["a" * 32, "", "", "b" * 32]
HANDS = [list(hand) for hand in shuffle.hands(SECRET, SALTS)]
DEAL = {"dealer": 0, "commitment": shuffle.commitment(SECRET), "secret": SECRET, "hands": HANDS}
RECORD = {
    "format": 1,
    "variant": "ihaleli",
    "stake": 100,
    "bots": [1, 2],
    "salts": SALTS,
    "names": ["Çağrı [{", None, None, "İpek"],
    "deals": [{**DEAL, "moves": [[1, "pass"], [2, "pass"], [3, "pass"], [0, "bid 12"]]}],
}


def record(deal=(), **changes):
    return {**RECORD, "deals": [{**RECORD["deals"][0], **dict(deal)}], **changes}


def whole_deal():
    deal, moves = Deal.begin(Ihaleli(), 0, HANDS), []
    while deal.to_move:
        seat = deal.to_move[0]
        move = deal.legal_moves(seat)[0]
        moves.append([seat, str(move)])
        deal = deal.apply(seat, move)
    return {**DEAL, "moves": moves}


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_a_file_however_an_editor_saved_it(referee, encoding, indent, newline):
    one = json.dumps(RECORD, indent=indent, ensure_ascii=False)
    text = f"\n{one}\n\n{one}".replace("\n", newline)
    assert referee(text.encode(encoding)) == (0, [VERDICT, VERDICT])


def with_first_card(card):
    hands = copy.deepcopy(HANDS)
    hands[0][:1] = [card] if card else []
    return record({"hands": hands})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: the file holds no record"),
        (b"\n\nhello", "line 3: JSON is malformed"),
        (b'{"format": 1,\n\n "variant": oops}', "line 1: JSON is malformed.* on line 3"),
        (b'{"format": 1', "line 1: Input data was truncated"),
        (b"[]", "line 1: Expected `object`, got `array`"),
        (b"[" * 100_000, "line 1: a record nests at most 20 deep"),
        (b" " * 600_000, "line 1: a record is at most 500000 characters"),
        (json.dumps(RECORD).encode() + b"\n{}", "line 2: .*missing required field `format`"),
        ({"format": 2, "rounds": []}, "format 2 is unknown"),
        (record(variant="gomme"), "unknown game 'gomme'"),
        (record(options={"partners": True}), "options of ihaleli: .*unknown field `partners`"),
        (record(stake=-1), r"\$.stake"),
        (record(deals=[]), r"\$.deals"),
        (record(length=0), "1 deals, but `length` is 0"),
        (record({"dealer": 4}), r"\$.deals\[0\].dealer"),
        (record({"secret": "xyz"}), r"\$.deals\[0\].secret"),
        (record({"moves": [[1, "pass"], [2, "fold"]]}), "move 1: 'fold' is not a move"),
        (with_first_card(None), "seat 0 has 12 cards, not 13"),
        (with_first_card("1X"), "'1X' is not a card"),
        (with_first_card("4C"), "4C is dealt 2 times"),
        (record(deals=RECORD["deals"] * 2), "line 1: deal 0 is unfinished, but is not the last"),
        (
            record(deals=[whole_deal(), {"dealer": 3, "hands": HANDS, "moves": []}]),
            "deal 1 has dealer 3, but the deal passes to seat 1",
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
