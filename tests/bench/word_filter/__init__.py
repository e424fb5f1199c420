"""The word filter's two error rates, with the list that a new site has.

Ordinary text and names come from packages. The abuse is model-labelled, in the files beside this.
"""

import itertools
from collections.abc import Callable, Mapping
from pathlib import Path

import django
from babel.messages.pofile import read_po

from accounts.abuse import WordFilter
from accounts.models.words import word_filter
from accounts.text import turkish_lower
from tests.bench.measuring import scratch_database

_PLAIN = str.maketrans("çğıöşüÇĞİÖŞÜ", "cgiosuCGIOSU")
WAYS_TO_TYPE: dict[str, Callable[[str], str]] = {
    "turkish_letters": lambda text: text,
    "plain_letters": lambda text: text.translate(_PLAIN),
    "plain_capitals": lambda text: text.translate(_PLAIN).upper(),
}
SURNAMES_FOR_A_NAME = 10
EXAMPLES_SHOWN = 12


def run() -> dict[str, object]:
    with scratch_database():
        listed = word_filter()
    words, sentences, names = _everyday_words(), _sentences(), _names()

    def masks(text: str) -> bool:
        return listed.mask(text) != text

    def misses(sample: str) -> bool:
        return not catches(listed, sample)

    return {
        "everyday_words_masked": _rates(masks, words),
        "sentences_masked": _rates(masks, dict.fromkeys(sentences, 1)),
        "names_refused": _rates(listed.rejects_name, dict.fromkeys(names, 1)),
        "names_reported": _rates(listed.suspects_name, dict.fromkeys(names, 1)),
        "tuned_abuse_missed": _rates(misses, dict.fromkeys(samples("abuse_tuned"), 1)),
        "held_out_abuse_missed": _rates(misses, dict.fromkeys(samples("abuse_held_out"), 1)),
    }


def samples(name: str) -> list[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def catches(listed: WordFilter, sample: str) -> bool:
    """A name that is left to staff counts as caught."""
    if sample.startswith("@"):
        return listed.rejects_name(sample[1:]) or listed.suspects_name(sample[1:])
    return listed.mask(sample) != sample


def _rates(is_wrong: Callable[[str], bool], weights: Mapping[str, float]) -> dict[str, object]:
    rates: dict[str, object] = {"of": len(weights)}
    for way, typed in WAYS_TO_TYPE.items():
        wrong = [text for text in weights if is_wrong(typed(text))]
        share = sum(weights[text] for text in wrong) / sum(weights.values())
        examples = ", ".join(map(typed, wrong[:EXAMPLES_SHOWN]))
        rates[way] = {"count": len(wrong), "percent": round(100 * share, 4), "such_as": examples}
    return rates


def _everyday_words() -> dict[str, float]:
    """With how often each is used, in subtitles, tweets and Wikipedia."""
    import wordfreq  # A site runs without the development requirements.

    rude = set(" ".join(samples("rude_words")).split())
    used = wordfreq.get_frequency_dict("tr")
    return {word: frequency for word, frequency in used.items() if word not in rude}


def _sentences() -> list[str]:
    """Django's own Turkish."""
    sentences = []
    for path in sorted(Path(django.__file__).parent.glob("**/locale/tr/LC_MESSAGES/*.po")):
        with path.open("rb") as file:
            messages = [message for message in read_po(file) if message.id]
        sentences += [message.string for message in messages if isinstance(message.string, str)]
    return sentences


def _names() -> list[str]:
    """Each given name alone, and with some surnames, as AyşeYılmaz and as ayşeyılmaz."""
    from faker.providers.person.tr_TR import Provider

    given = sorted({name.replace(" ", "") for name in Provider.first_names})
    surnames = itertools.cycle(sorted(Provider.last_names))
    full = [name + next(surnames) for name in given for _ in range(SURNAMES_FOR_A_NAME)]
    return [*given, *full, *map(turkish_lower, full)]
