"""What people type for others to read, made safe to show and easy to find."""

import re
import unicodedata

MOST_ACCENTS_ON_A_LETTER = 2

_JOINER = "\N{ZERO WIDTH JOINER}"
# Letters and a symbol by their category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy(typed: str) -> str:
    """One line, without what could turn, hide or overflow the text around it."""
    kept: list[str] = []
    accents = 0
    for character in unicodedata.normalize("NFC", typed):
        category = unicodedata.category(character)
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
            accents = 0
        elif category.startswith("M"):
            accents += 1
            if accents <= MOST_ACCENTS_ON_A_LETTER and kept and kept[-1] != " ":
                kept.append(character)
        elif category not in ("Cc", "Cf", "Cs", "Co"):
            kept.append(character)
            accents = 0
        elif character == _JOINER and kept and _ends_an_emoji(kept[-1]):
            kept.append(character)
    return " ".join("".join(kept).split())


def _ends_an_emoji(character: str) -> bool:
    return character == "\ufe0f" or unicodedata.category(character) in ("So", "Sk")


def turkish_lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def search_key(text: str) -> str:
    """Words without case or marks, each after a space: " gunes" is in the key of "Güneşli"."""
    plain = unicodedata.normalize("NFKD", turkish_lower(text).replace("ı", "i"))
    unmarked = "".join(character for character in plain if not unicodedata.combining(character))
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", unmarked))
