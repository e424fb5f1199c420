"""Reads records from a file: one on each line, or spread over several lines each."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import TextIO

import msgspec

from game.engine.records.record import FORMAT, Record, RecordError

MAX_RECORD_CHARS = 500_000
MAX_NESTING = 20

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_BYTE_OFFSET = re.compile(r" \(byte (\d+)\)")


class _Header(msgspec.Struct):
    format: int


def read_records(file: io.BufferedReader) -> Iterator[tuple[int, Record]]:
    """Each record with the line that it starts on. Raises RecordError, which names a line."""
    line = None
    for line, text in _split(_as_text(file)):
        yield line, _decode(text, line)
    if line is None:
        raise RecordError("line 1: the file holds no record")


def _as_text(file: io.BufferedReader) -> TextIO:
    utf16 = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only names can hold more than ASCII, so a wrong code page changes no verdict.
    return io.TextIOWrapper(file, encoding="utf-16" if utf16 else "utf-8-sig", errors="replace")


def _split(file: TextIO) -> Iterator[tuple[int, str]]:
    """A record ends with the line on which its brackets close."""
    lines: list[str] = []
    start = depth = size = 0
    for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD_CHARS + 1), ""), start=1):
        if not lines:
            start, depth, size = number, 0, 0
        size += len(line)
        if size > MAX_RECORD_CHARS:
            raise RecordError(f"line {start}: a record is at most {MAX_RECORD_CHARS} characters")
        if not lines and line.isspace():
            continue
        lines.append(line)
        for bracket in _BRACKET.findall(_STRING.sub("", line)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_NESTING:
                raise RecordError(f"line {start}: a record nests at most {MAX_NESTING} deep")
        if depth <= 0:
            yield start, "".join(lines)
            lines = []
    if lines:
        yield start, "".join(lines)


def _decode(text: str, line: int) -> Record:
    data = text.encode()
    try:
        # The format comes first: a newer one may differ in anything else.
        if (found := msgspec.json.decode(data, type=_Header).format) != FORMAT:
            raise RecordError(f"line {line}: format {found} is unknown; this reads format {FORMAT}")
        return msgspec.json.decode(data, type=Record)
    except msgspec.ValidationError as error:
        raise RecordError(f"line {line}: {error}") from None
    except msgspec.DecodeError as error:
        raise RecordError(_malformed(str(error), data, line)) from None


def _malformed(message: str, data: bytes, start: int) -> str:
    """Turns the decoder's byte offset into a line of the file."""
    offset = _BYTE_OFFSET.search(message)
    line = start + (data.count(b"\n", 0, int(offset[1])) if offset else 0)
    where = "" if line == start else f" on line {line}"
    return f"line {start}: {_BYTE_OFFSET.sub('', message)}{where}"
