import re

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

from tests.support.site import ROOT

KEYWORDS = dict.fromkeys(
    ["_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "ngettext_lazy"], (1,)
) | dict.fromkeys(["pgettext", "pgettext_lazy"], (2,))
SOURCES = {
    "django": [
        "accounts/**/*.py",
        "batak_site/**/*.py",
        "game/**/*.py",
        "ledger/**/*.py",
        "templates/**/*.*",
    ],
    "djangojs": ["game/static/**/*.js"],
}


def catalogue(domain):
    with (ROOT / f"batak_site/locale/tr/LC_MESSAGES/{domain}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id and not message.fuzzy]
    return {first(message.id): first(message.string) for message in messages}


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


def strings_in(path):
    if path.suffix == ".py":
        with path.open("rb") as file:
            return {message for _, message, *_ in extract("python", file, KEYWORDS)}
    if path.suffix == ".js":
        return set(re.findall(r'\bgettext\(\s*"([^"]+)"', path.read_text()))
    source = re.sub(r"pgettext\(u'.+?', ", "gettext(", templatize(path.read_text()))
    calls = re.findall(r"(?:gettext\(u| _\()(['\"])(.+?)\1", source)
    return {text for _, text in calls}


@pytest.mark.parametrize("domain", SOURCES)
def test_every_string_has_its_turkish_and_none_is_left_over(domain):
    paths = [path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)]
    used = set().union(*map(strings_in, paths))
    assert used == {english for english, turkish in catalogue(domain).items() if turkish}


@pytest.mark.parametrize("domain", SOURCES)
def test_a_translation_keeps_its_placeholders_and_does_not_start_with_a_small_i(domain):
    for english, turkish in catalogue(domain).items():
        assert set(re.findall(r"%\(\w+\)", english)) == set(re.findall(r"%\(\w+\)", turkish))
        assert not turkish.startswith("i"), "Django would capitalise it as I"
