"""Finds listed words in a text, however they are dressed up.

Turkish builds long words, and many harmless ones hold a rude one. So a text is first cut into
words, each of which is read whole, and ı, i, ş and s are never taken for each other.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby

from accounts import names
from accounts.text import turkish_lower

Span = tuple[int, int]

LETTERS = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"
SHORTEST_SUSPECT = 4

_STAND_INS = {
    **dict.fromkeys("oö", "0"),
    **dict.fromkeys("iı", "1!"),
    **dict.fromkeys("sş", "5$"),
    **dict.fromkeys("gğ", "69"),
    "a": "4@",
    "b": "8",
    "e": "3",
    "l": "1",
    "t": "7",
    "z": "2",
}
_CYRILLIC_TWINS = dict(
    zip("\u0430\u0441\u0435\u0456\u043a\u043c\u043e\u0440\u0455\u0442", "aceikmopst", strict=True)
)
# An exclamation mark stands for an i only inside a word.
_PIECE = re.compile(r"(?:[^\W_]|[@$\0])+(?:!+(?:[^\W_]|[@$\0])+)*")


class Reach(StrEnum):
    WORD = "word"
    START = "start"  # so with any suffix
    ANYWHERE = "anywhere"
    ALLOWED = "allowed"  # A word that starts like this is left alone.


class WordFilter:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a word in lower case, and its reach."""
        by_reach: dict[str, list[str]] = {reach: [] for reach in Reach}
        for word, reach in entries:
            by_reach[reach].append(word)
        self._allowed = tuple(by_reach.pop(Reach.ALLOWED))
        self._word, self._start, self._anywhere = map(_any_of, by_reach.values())
        listed = (word for words in by_reach.values() for word in words)
        self._suspect = _any_of([word for word in listed if len(word) >= SHORTEST_SUSPECT])

    def mask(self, text: str) -> str:
        masked = list(text)
        for (start, end), word in _words(_fold(text)):
            if self._is_abuse(word):
                masked[start:end] = "*" * (end - start)
        return "".join(masked)

    def rejects_name(self, name: str) -> bool:
        return any(self.mask(part) != part for part in (name, *names.words_of(name)))

    def suspects_name(self, name: str) -> bool:
        """A listed word is somewhere in it, perhaps by chance. Only a person can tell."""
        return bool(self._suspect.search(re.sub("[_-]", "", _fold(name))))

    def _is_abuse(self, word: str) -> bool:
        readings = {word, word.rstrip("0123456789"), word.strip("0123456789@$")}
        return any(
            self._word.fullmatch(reading)
            or self._start.match(reading)
            or self._anywhere.search(reading)
            for reading in readings
            # Mostly digits, it is a number: "51k" is an amount of gold.
            if 2 * sum(map(str.isalpha, reading)) >= len(reading)
            and not reading.startswith(self._allowed)
        )


def _any_of(words: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_stretched, words)) or "(?!)")


def _stretched(word: str) -> str:
    runs = ((letter, len(list(run))) for letter, run in groupby(word))
    return "".join(f"[{re.escape(x + _STAND_INS.get(x, ''))}]{{{count},}}" for x, count in runs)


def _fold(text: str) -> str:
    """One character for each, so that places carry over. An accent on its own becomes NUL."""

    def fold(character: str) -> str:
        if unicodedata.category(character).startswith("M"):
            return "\0"
        lower = turkish_lower(unicodedata.normalize("NFKC", character))[0]
        bare = lower if lower in LETTERS else unicodedata.normalize("NFD", lower)[0]
        return _CYRILLIC_TWINS.get(bare, bare)

    return "".join(map(fold, text))


def _words(folded: str) -> Iterator[tuple[Span, str]]:
    """Every way to read a word: between marks, between spaces, or spelled out letter by letter."""
    pieces = [(found.span(), found[0].replace("\0", "")) for found in _PIECE.finditer(folded)]

    def joined(run: list[tuple[Span, str]]) -> tuple[Span, str]:
        return (run[0][0][0], run[-1][0][1]), "".join(word for _, word in run)

    yield from (piece for piece in pieces if len(piece[1]) > 1)
    for are_letters, run in groupby(pieces, lambda piece: len(piece[1]) == 1):
        if are_letters:
            yield joined(list(run))
    for _, run in groupby(pieces, lambda piece: folded.count(" ", 0, piece[0][0])):
        yield joined(list(run))
