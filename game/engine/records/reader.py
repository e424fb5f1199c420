"""Reads records from a file, one at a time: a line may hold several, or one may span many."""

import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from game.engine.records.record import Flaw, Record, RecordError, quoted, starting_on
from game.engine.records.validation import Ambiguous, validate

MAX_RECORD_CHARS = 500_000
MAX_NESTING = 20

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_NOT_BRACKETS = re.compile(r"[^][{}]+")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_NOT_SPACE = re.compile(r"\S")
_MOST_DIGITS = 100


def read_records(file: io.BufferedReader) -> Iterator[tuple[int, Record]]:
    """Each record with the line that it starts on. Raises RecordError."""
    line = None
    for first_line, passage in _passages(_plain_lines(file, MAX_RECORD_CHARS + 1)):
        for line, data in _objects(passage, first_line):
            with starting_on(line):
                record = validate(data)
            yield line, record
    if line is None:
        raise RecordError(Flaw.EMPTY)


def _passages(file: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Runs of lines, each ending where its brackets close, with the number of the first."""
    lines: list[str] = []
    start = depth = size = 0
    for number, line in enumerate(file, start=1):
        if not lines:
            start, depth, size = number, 0, 0
        size += len(line)
        if size > MAX_RECORD_CHARS:
            raise _past_limit(Flaw.TOO_LARGE, MAX_RECORD_CHARS, lines, start)
        brackets = _NOT_BRACKETS.sub("", _STRING.sub("", line))
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=depth))
        if max(depths) > MAX_NESTING:
            raise _past_limit(Flaw.TOO_DEEP, MAX_NESTING, lines, start)
        depth = depths[-1]
        lines.append(line)
        if depth <= 0:
            yield start, "".join(lines)
            lines = []
    if lines:
        yield start, "".join(lines)


def _past_limit(flaw: Flaw, most: int, lines: list[str], start: int) -> RecordError:
    """A record that has lost its end swallows those after it, and then that is the cause."""
    try:
        list(_objects("".join(lines), start))
    except RecordError as earlier:
        if earlier.flaw is Flaw.MALFORMED:
            return earlier
    error = RecordError(flaw, most=most)
    error.record_line = start
    return error


def _objects(passage: str, line: int) -> Iterator[tuple[int, dict[str, Any]]]:
    first_line, start, end = line, 0, 0
    while opening := _NOT_SPACE.search(passage, end):
        line += passage.count("\n", start, opening.start())
        start = opening.start()
        with starting_on(line):
            if opening[0] != "{":
                found = passage[start:].partition("\n")[0]
                raise RecordError(Flaw.NOT_A_RECORD, found=quoted(found))
            try:
                data, end = _decoder.raw_decode(passage, start)
            except json.JSONDecodeError as error:
                raise _malformed(error, first_line) from None
        yield line, data


def _malformed(error: json.JSONDecodeError, first_line: int) -> RecordError:
    rest = error.doc[error.pos :]
    if not rest.strip() or error.msg.startswith("Unterminated"):
        return RecordError(Flaw.CUT_SHORT)
    line, found = first_line + error.lineno - 1, quoted(rest.partition("\n")[0])
    return RecordError(Flaw.MALFORMED, line=line, column=error.colno, found=found)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two values counts, so neither does."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = value if found.get(key, value) == value else Ambiguous()
    return found


# Python refuses to read a number of thousands of digits, and cut short it is still out of range.
_decoder = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=lambda digits: int(digits[:_MOST_DIGITS]), strict=False
)


# Undoing what editors and chats do to a text. Every line keeps its number.

# Spaces that do not break, marks of direction, byte-order marks, and what makes ♠ an emoji.
_INVISIBLE = re.compile(r"[^\S \n]|[\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufe0e\ufe0f]")
_CURLY_QUOTE = re.compile(r"[\u201c-\u201f]")
# Half of an escaped emoji is valid JSON, but a text that holds one cannot be encoded.
_SURROGATE = re.compile(r"\\ud[89a-f][0-9a-f]{2}")
_CODE_FENCE = re.compile(r"\A *+`++(?:jsonl?)?|(?<!`)`++ *+$")


def _plain_lines(file: io.BufferedReader, longest: int) -> Iterator[str]:
    """In lower case, which changes no verdict. A longer line comes in pieces of `longest`."""
    # Only names hold letters outside ASCII, so a wrong code page changes no verdict either.
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
    return map(_plain, iter(lambda: text.readline(longest), ""))


def _plain(line: str) -> str:
    # A Turkish keyboard turns "bid" into "BİD", and "BID" into "bıd".
    line = _INVISIBLE.sub(" ", line.replace("İ", "i").replace("ı", "i").lower())
    if '"' not in line:  # Beside straight quotes, curly ones are part of a name or a note.
        line = _CURLY_QUOTE.sub('"', line)
    if "`" in line:
        line = _CODE_FENCE.sub(lambda fence: " " * len(fence[0]), line)
    return _SURROGATE.sub(r"\\ufffd", line)
