"""What people type for others to read, made safe to show and easy to find."""

import re
import unicodedata

MOST_ACCENTS_ON_A_LETTER = 2

_JOINER = "\N{ZERO WIDTH JOINER}"
# Letters and a symbol by their category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_VOWEL = re.compile("[aeıioöuü]")
_NOT_TURKISH = re.compile("[qwx]|[cst]h|ck|[aeiou]{2}")


def tidy(typed: str) -> str:
    """One line, without what could turn, hide or overflow the text around it. Never longer."""
    kept: list[str] = []
    accents = 0
    for character in "".join(map(_composed, re.split(r"(\s)", typed))):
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


def _composed(word: str) -> str:
    """Some keyboards send ş as an s and a cedilla. But NFC takes a few rare letters apart."""
    return min(unicodedata.normalize("NFC", word), word, key=len)


def _ends_an_emoji(character: str) -> bool:
    return character == "\ufe0f" or unicodedata.category(character) in ("So", "Sk")


def turkish_lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def lower_word(word: str) -> str:
    """For a word in either language, from any keyboard: HIYAR is hıyar, and Idiot is idiot.

    A plain I follows the vowel beside it, as Turkish vowels do.
    """
    if "İ" in word:  # This keyboard has both capitals.
        return turkish_lower(word)
    if _NOT_TURKISH.search(word.lower()):
        return word.lower()
    lowered = ""
    for place, letter in enumerate(word):
        if letter == "I":
            later = word[place:].replace("I", "").lower()
            beside = _VOWEL.findall(lowered)[-1:] or _VOWEL.findall(later)
            letter = "i" if beside and beside[0] in "eiöü" else "ı"
        lowered += letter.lower()
    return lowered


def search_key(text: str) -> str:
    """Words without case or marks, each after a space: " gunes" is in the key of "Güneşli"."""
    plain = unicodedata.normalize("NFKD", turkish_lower(text).replace("ı", "i"))
    unmarked = "".join(character for character in plain if not unicodedata.combining(character))
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", unmarked))
