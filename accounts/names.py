"""Members' names: which are allowed, and which count as the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH = 2
MAX_LENGTH = 20
GUEST = "Misafir"  # with a number, in every language

# One alphabet only, so that no Cyrillic or Greek twin can pass for another member.
_LETTERS = "a-zA-ZçğıöşüâîûÇĞİÖŞÜÂÎÛ"
_ALLOWED = re.compile(rf"[{_LETTERS}][{_LETTERS}0-9_-]*")

_ONE_I = str.maketrans("İIı", "iii")
_TWINS = str.maketrans("l10", "iio")
_LOOKALIKES = str.maketrans("çğöşüâîû013457l", "cgosuaiuoieasti", "_-")
_WORDS = re.compile(r"[A-ZÇĞİÖŞÜÂÎÛ]+(?![a-zçğıöşüâîû])|[A-ZÇĞİÖŞÜÂÎÛ]?[a-zçğıöşüâîû]+")

# Reserved at either end of a name: "admin7" and "superadmin", but not "badminton".
_TITLES = ("admin", "moderator", "yönetici", "yönetim", "yetkili", "görevli")
# Reserved only as a word of a name: "Bot_Ali" and "AliBot", but not "Abbott".
_RESERVED_WORDS = (
    *("batak", "bot", "robot", "bilgisayar", "computer"),
    *("mod", "staff", "operator", "root", "official", "resmi"),
    *("destek", "support", "sistem", "system"),
)
_GUEST_WORDS = (GUEST, "guest")
# Reserved as a start, like the bots' own names; Botan is a given name.
_BOT_PREFIX = re.compile("bot(?!an)")


def name_key(name: str) -> str:
    """The same for names that differ only in case, or in the dot of an i.

    `lower()` alone turns İ into two characters and I into i, and leaves ı apart from both.
    """
    composed = unicodedata.normalize("NFKC", name)
    return composed.translate(_ONE_I).lower().replace("i\N{COMBINING DOT ABOVE}", "i")


def name_look(name: str) -> str:
    """The same also for names that look alike on a screen: I, l and 1, O and 0, rn and m."""
    return name_key(name).translate(_TWINS).replace("rn", "m").replace("vv", "w")


def validate_spelling(name: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has %(min)d to %(max)d characters.") % {"min": MIN_LENGTH, "max": MAX_LENGTH},
            code="length",
        )
    if not _ALLOWED.fullmatch(name):
        raise ValidationError(
            _("A name starts with a letter, and has only letters, digits, _ and -."),
            code="spelling",
        )


def validate_not_reserved(name: str) -> None:
    stem = name.rstrip("0123456789_-")
    words = set(map(_outline, (name, stem, *words_of(name), *re.split("[_-]", stem))))
    titles = tuple(map(_outline, _TITLES))
    if (
        _BOT_PREFIX.match(_outline(name))
        or not words.isdisjoint(map(_outline, _RESERVED_WORDS))
        or any(word.startswith(titles) or word.endswith(titles) for word in words)
    ):
        raise ValidationError(
            _("That name could be taken for staff or a bot. Please choose another."),
            code="reserved",
        )
    if _outline(stem) in map(_outline, _GUEST_WORDS):
        raise ValidationError(
            _("That name could be taken for a guest's. Please choose another."), code="reserved"
        )


def respelled(typed: str) -> str:
    """The nearest that the rules of spelling allow: "Hasan Usta" gives Hasan_Usta."""
    composed = unicodedata.normalize("NFC", typed.partition("@")[0] or typed)
    letters = (c if _ALLOWED.fullmatch(f"a{c}") else _unaccented(c) for c in composed)
    words = re.findall(rf"[{_LETTERS}0-9-]+", "".join(letters))
    return "_".join(words).lstrip("0123456789_-")[:MAX_LENGTH].rstrip("_-")


def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def words_of(name: str) -> list[str]:
    """The name KupaKızı7 has the words Kupa and Kızı."""
    return _WORDS.findall(name)


def _outline(text: str) -> str:
    """What a text looks like at a glance: "Y0net1ci" and "yönetici" have one outline."""
    return name_key(text).translate(_LOOKALIKES)
