"""Finds listed words in a text, however they are dressed up.

Turkish builds long words, and many harmless ones hold a rude one, so a text is cut into words and
each is read whole. Many people type without Turkish letters: an s may be a ş and an i may be an ı,
but never the other way round. That gives some spellings two readings ("sikici" is also "sıkıcı"),
and the list's exceptions say which of them are left alone.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from accounts import names

LETTERS = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"
SHORTEST_SUSPECT = 5

# What else each letter is typed as. A folded text keeps the capital I, which may be either i.
_PLAINLY = {"ç": "c", "ğ": "g", "ı": "iI", "i": "I", "ö": "o", "ş": "s", "ü": "u"}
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

# -lik, plural, owner, case and "you are", with A and H for the vowels that follow the stem's.
_NOUN_ENDINGS = (
    "(?:lH[kğg])?(?:lAr)?(?:H[mn](?:Hz)?|H)?"
    "(?:n?(?:A|H|Hn|[dt]An?)|y?lA)?(?:sHn(?:Hz)?|[dt]Hr|mH[şs])?"
)
_HARMONY = {
    **dict.fromkeys("aı", ("a", "ıiI")),
    **dict.fromkeys("ou", ("a", "uıiI")),
    **dict.fromkeys("ei", ("e", "iI")),
    **dict.fromkeys("öü", ("e", "üuiI")),
}
_CARD_WORDS = re.compile("ma[cç]a|kupa|karo|s[iI]ne[kgğ]|koz|el[iI][mn]de|[bs]ende$|[♠♥♦♣]")


class Reach(StrEnum):
    WORD = "word"
    NOUN = "noun"  # for a short stem, with which harmless words start too
    START = "start"  # so with any suffix
    ANYWHERE = "anywhere"
    ORDINARY = "ordinary"  # This word is left alone, also when it is typed in plain letters.
    ALLOWED = "allowed"  # So is any word that starts like this.

    def is_wider_than(self, other: "Reach") -> bool:
        """An exception and a masked word are not compared."""
        order = list(Reach)
        alike = (self in EXCEPTIONS) == (other in EXCEPTIONS)
        return alike and order.index(self) > order.index(other)


EXCEPTIONS = (Reach.ORDINARY, Reach.ALLOWED)


class _Word(NamedTuple):
    start: int
    end: int
    letters: str
    in_pieces: bool = False


class WordFilter:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is one word or two, in lower case, and its reach."""
        listed = dict(entries)
        abuse = {word: reach for word, reach in listed.items() if reach not in EXCEPTIONS}
        self._listed = frozenset(abuse)
        as_one = {word.replace(" ", ""): reach for word, reach in abuse.items() if " " in word}
        self._abuse = _any_of(_pattern(*entry) for entry in (*abuse.items(), *as_one.items()))
        self._pairs = _any_of(_pattern(word, reach) for word, reach in abuse.items() if " " in word)
        self._suspect = _any_of(
            _spelled(word) for word in (*abuse, *as_one) if len(word) >= SHORTEST_SUSPECT
        )
        self._exceptions = {word: reach for word, reach in listed.items() if word not in abuse}
        self._ordinary = _any_of(_pattern(*entry) for entry in self._exceptions.items())

    def mask(self, text: str) -> str:
        folded, masked = _fold(text), list(text)
        found = [word for word in _words(folded) if self._is_abuse(word, text)]
        found += [pair for pair in _pairs(folded) if self._pairs.fullmatch(pair.letters)]
        for word in found:
            masked[word.start : word.end] = "*" * (word.end - word.start)
        return "".join(masked)

    def rejects_name(self, name: str) -> bool:
        return any(self.mask(text) != text for text in (name, " ".join(names.words_of(name))))

    def suspects_name(self, name: str) -> bool:
        """A listed word is somewhere in it, perhaps by chance. Only a person can tell."""
        for word in names.words_of(name):
            if self._is_ordinary(_fold(word), word):
                name = name.replace(word, " ", 1)
        joined = re.sub("[_-]", "", _fold(name))
        return any(
            not self._is_ordinary(joined[found.start() :], name)
            for found in self._suspect.finditer(joined)
        )

    def _is_abuse(self, word: _Word, text: str) -> bool:
        letters, typed = word.letters, text[word.start : word.end]
        return not _names_cards(word, text) and any(
            self._abuse.fullmatch(reading)
            and (word.in_pieces or not self._is_ordinary(reading, typed))
            for reading in {letters, letters.rstrip("0123456789"), letters.strip("0123456789@$")}
            # Mostly digits, it is a number: "51k" is an amount of gold, and "5g" a network.
            if 2 * sum(map(str.isalpha, reading)) >= max(len(reading), 3)
        )

    def _is_ordinary(self, word: str, typed: str) -> bool:
        if "I" in word and word.replace("I", "ı") in self._listed:
            return False  # Correct Turkish capitals: AMINA is not the name.
        if typed.isascii():
            return bool(self._ordinary.fullmatch(word))
        # One Turkish letter shows that the writer has them all, and so meant each i.
        meant = word.replace("I", "ı")
        return any(
            meant.startswith(exception) if reach == Reach.ALLOWED else meant == exception
            for exception, reach in self._exceptions.items()
        )


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)")


def _pattern(word: str, reach: str) -> str:
    """For the whole of a typed word."""
    if reach in EXCEPTIONS:  # Nobody disguises an ordinary word.
        return _spelled(word, disguised=False) + (".*" if reach == Reach.ALLOWED else "")
    if reach == Reach.WORD:
        return _spelled(word)
    # Before a vowel a last k softens, unless the word is one syllable: kaltak, kaltağı.
    vowels = re.findall("[aeıioöuü]", word.split()[-1])
    softens = word.endswith("k") and len(vowels) > 1
    stem = f"{_spelled(word[:-1])}[kğg]+" if softens else _spelled(word)
    if reach == Reach.NOUN:
        low, high = _HARMONY[vowels[-1] if vowels else "e"]
        return stem + _NOUN_ENDINGS.replace("A", f"{low}+").replace("H", f"[{high}]+")
    return f"{stem}.*" if reach == Reach.START else f".*{stem}.*"


def _spelled(word: str, *, disguised: bool = True) -> str:
    """Every letter may be stretched."""

    def run(letter: str, count: int) -> str:
        typed = letter + _PLAINLY.get(letter, "") + (_STAND_INS.get(letter, "") * disguised)
        return f"[{re.escape(typed)}]{{{count},}}"

    return "".join(run(letter, len(list(same))) for letter, same in groupby(word))


def _fold(text: str) -> str:
    """One character for each, so that places carry over. An accent on its own becomes NUL."""

    def fold(character: str) -> str:
        if unicodedata.category(character).startswith("M"):
            return "\0"
        usual = unicodedata.normalize("NFKC", character)[0]
        if usual == "I":
            return usual
        lower = usual.lower()[0]
        bare = lower if lower in LETTERS else unicodedata.normalize("NFD", lower)[0]
        return _CYRILLIC_TWINS.get(bare, bare)

    return "".join(map(fold, text))


def _pieces(folded: str) -> list[_Word]:
    return [_Word(*found.span(), found[0].replace("\0", "")) for found in _PIECE.finditer(folded)]


def _words(folded: str) -> Iterator[_Word]:
    """Every way to read a word: between marks, between spaces, or spelled out letter by letter."""
    pieces = _pieces(folded)
    yield from (piece for piece in pieces if len(piece.letters) > 1)
    for are_letters, group in groupby(pieces, lambda piece: len(piece.letters) == 1):
        if are_letters:
            yield _joined(list(group))._replace(in_pieces=True)
    for _, group in groupby(pieces, lambda piece: folded.count(" ", 0, piece.start)):
        if len(run := list(group)) > 1:
            yield _joined(run)


def _pairs(folded: str) -> Iterator[_Word]:
    for first, second in pairwise(_pieces(folded)):
        yield _Word(first.start, second.end, f"{first.letters} {second.letters}")


def _joined(run: list[_Word]) -> _Word:
    return _Word(run[0].start, run[-1].end, "".join(piece.letters for piece in run))


def _names_cards(word: _Word, text: str) -> bool:
    """An ace and a queen spell the commonest oath."""
    if not re.fullmatch("[akqj0-9]+", word.letters):
        return False
    typed = text[word.start : word.end]
    set_apart = re.search("[ ,/+\u2013-]", typed)
    in_capitals = typed.isupper() and not text.isupper()
    word_before = "".join(_fold(text[: word.start]).split()[-1:])
    return bool(set_apart or in_capitals or _CARD_WORDS.match(word_before))
