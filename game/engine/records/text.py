"""Undoes what editors and chats do to a text. Every line keeps its number."""

import io
import json
import re
from collections.abc import Iterator

# Spaces that do not break, marks of direction, byte-order marks, and what makes ♠ an emoji.
_INVISIBLE = re.compile(r"[^\S \n]|[\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufe0e\ufe0f]")
_CURLY_QUOTE = re.compile(r"[\u201c-\u201f]")
# Half of an escaped emoji is valid JSON, but a text that holds one cannot be encoded.
_SURROGATE = re.compile(r"\\ud[89a-f][0-9a-f]{2}")
_CODE_FENCE = re.compile(r"\A *+`++(?:jsonl?)?|(?<!`)`++ *+$")


def plain_lines(file: io.BufferedReader, longest: int) -> Iterator[str]:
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
