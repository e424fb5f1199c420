import gc
import io
import json
import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.records.reader import MAX_RECORD_CHARS, read_records
from game.engine.records.record import Flaw, RecordError
from game.engine.records.referee import judge_file
from game.matches.record_flaws import CAUSES, explain
from tests.support.records import RECORD, record, whole_deal

WHOLE = record(deals=[whole_deal()], options={"break_trumps": True})
TEXT = json.dumps(WHOLE, ensure_ascii=False)
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))

fuzz = settings(max_examples=200, derandomize=True, database=None, deadline=None)


def file_of(content):
    return io.BufferedReader(io.BytesIO(content.encode() if isinstance(content, str) else content))


def read(content):
    return [record for _, record in read_records(file_of(content))]


def with_cards(spell):
    return re.sub(r'\b([2-9TJQKA])([SHDC])"', lambda card: f'{spell(*card.groups())}"', TEXT)


def ten(rank):
    return rank.replace("T", "10")


REWRITTEN = {
    "upper case": TEXT.upper(),
    "lower case": TEXT.lower(),
    "Turkish upper case": TEXT.replace("i", "İ").upper(),
    "Turkish lower case": TEXT.upper().replace("I", "ı").lower(),
    "10S": with_cards(lambda rank, suit: ten(rank) + suit),
    "S10": with_cards(lambda rank, suit: suit + ten(rank)),
    "♠10": with_cards(lambda rank, suit: SIGNS[suit] + ten(rank)),
    "10 ♠": with_cards(lambda rank, suit: f"{ten(rank)} {SIGNS[suit]}"),
    "emojis": with_cards(lambda rank, suit: f"{SIGNS[suit]}\ufe0f{rank}"),
    "trump ♠": re.sub(r"trump (.)", lambda move: f"trump {SIGNS[move[1]]}", TEXT),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", TEXT),
    "curly quotes in a note": json.dumps({**WHOLE, "note": "“çay”"}, ensure_ascii=False),
    "spaces that do not break": TEXT.replace(" ", "\u00a0"),
    "more spaces": TEXT.replace(" ", " \t "),
    "marks of direction": f"\u200e{TEXT}\u200b",
    "a code block": f"```json\n{TEXT}\n```\n",
    "inline code": f"`{TEXT}`",
    "an unknown key twice": '{"note": 1, "note": 2, ' + TEXT[1:],
}


@pytest.mark.parametrize("how", REWRITTEN)
def test_a_rewritten_record_is_the_same_record(how):
    assert REWRITTEN[how] != TEXT
    assert read(REWRITTEN[how]) == read(TEXT)


@pytest.mark.parametrize("between", ["", " ", "\n\ufeff"])
def test_records_may_be_run_together(between):
    assert read(between.join([TEXT] * 3)) == read(TEXT) * 3


def test_each_record_has_the_line_that_it_starts_on():
    indented = json.dumps(RECORD, indent=1)
    lines = [line for line, _ in read_records(file_of(f"\n{indented} {TEXT}\n\n{TEXT}"))]
    assert lines == [2, 2 + indented.count("\n"), 4 + indented.count("\n")]


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.piece, self.given = piece, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[: len(self.piece)] = self.piece
        self.given += len(self.piece)
        return len(self.piece)


def test_a_record_without_end_is_refused_at_the_limit():
    source = Endless(b'{"note": "' + b"a" * 990)
    with pytest.raises(RecordError) as error:
        next(read_records(io.BufferedReader(source)))
    assert error.value.flaw is Flaw.TOO_LARGE
    assert source.given <= MAX_RECORD_CHARS + 2 * len(source.piece)


def test_judging_more_records_takes_no_more_memory():
    verdicts = judge_file(io.BufferedReader(Endless(json.dumps(RECORD).encode() + b"\n")))

    def memory_after(count):
        assert all(next(verdicts)[1].clean for _ in range(count))
        gc.collect()  # It also empties Python's lists of spare objects, which come and go.
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = memory_after(50)
        assert memory_after(200) - before < 200 * 200  # One record takes some 2,000 bytes.
    finally:
        tracemalloc.stop()


def test_every_flaw_has_its_words():
    assert set(CAUSES) == set(Flaw)


def assert_verdict_or_message(content):
    try:
        outcome = [verdict for _, verdict in judge_file(file_of(content))]
    except RecordError as error:
        outcome = explain(error)
        assert outcome.isprintable()
        assert len(outcome) < 300
    assert outcome


PIECES = [
    b"\xff\xfe",
    b"\xfe\xff",
    b"\0",
    b"\\ud800",
    b"1e999",
    *(bytes([c]) for c in b'{}[]",:\\\n'),
]
junk = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=6).map(b"".join)


@fuzz
@given(junk, st.integers(0, len(TEXT)), st.integers(0, 30), st.sampled_from(["utf-8", "utf-16"]))
def test_no_damage_to_the_bytes_gives_a_stack_trace(inserted, at, lost, encoding):
    data = TEXT.encode(encoding)
    assert_verdict_or_message(data[:at] + inserted + data[at + lost :])
    assert_verdict_or_message(inserted)


WORDS = ["kozmaca", "leave", "surrender", "bid 0", "bid -1", "play AS", "trump H", "AS", "\ud800"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 4)
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["strict", "variant", "dealer", "\ud800"]), inner)
    ),
    max_leaves=5,
)


@fuzz
@given(st.data())
def test_no_value_in_any_place_gives_a_stack_trace(data):
    changed = json.loads(json.dumps({**WHOLE, "length": 2, "deals": WHOLE["deals"] * 2}))
    parent, key = changed, data.draw(st.sampled_from([*changed, *["deals"] * 8]))
    for _ in range(data.draw(st.integers(0, 4))):
        if isinstance(child := parent[key], dict | list):
            keys = list(child) if isinstance(child, dict) else range(len(child))
            parent, key = child, data.draw(st.sampled_from(keys))
    parent[key] = data.draw(values)
    assert_verdict_or_message(json.dumps(changed))
