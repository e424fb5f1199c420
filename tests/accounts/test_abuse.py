import unicodedata

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.abuse import WordFilter
from accounts.models import FilteredWord
from accounts.models.words import word_filter
from accounts.text import MOST_ACCENTS_ON_A_LETTER, lower_word, search_key, tidy
from tests.bench.word_filter import WAYS_TO_TYPE, catches, samples
from tests.support.staff import later_words


@pytest.fixture
def listed(db):
    """The filter that a new site has."""
    return word_filter()


def test_abuse_is_masked_however_it_is_dressed_and_the_rest_stays(listed):
    for abuse in (
        *("siktir", "SİKTİR", "Siktirgit", "siiiktiiirrr", "s.i.k.t.i.r", "s i k t i r", "5ikt1r"),
        *("s!ktir", "sik-tir", "s\u0456kt\u0456r", "\uff53iktir", "si\u0301ktir"),
        *("amk", "AMK", "a.m.k", "aq", "a.q", "oç", "O.Ç", "amk123", "amına", "AMINA"),
        *("0r0spu", "orospuçocuğu", "vayorospu", "göt", "g0t", "piç", "şerefsizler"),
        *("SHIT", "SEREFSIZ", "SIKTIR", "BITCH", "gotveren", "got veren", "amina koyayim"),
        *("kaltağı", "kaltagi", "götler", "gotler", "GÖTLERİNİZE", "piçsiniz", "sürtüğe"),
        *("SİK", "s.i.k", "SİKİCİ", "sikiş", "geri zekali"),
    ):
        assert listed.mask(f"Hadi {abuse}, oyna") == f"Hadi {'*' * len(abuse)}, oyna"


@pytest.mark.parametrize("typed", WAYS_TO_TYPE.values(), ids=WAYS_TO_TYPE)
def test_harmless_words_that_hold_a_rude_one_are_left_alone(listed, typed):
    for harmless in (
        *("sıkıldım", "sık sık", "şık", "tamam", "klasik masa", "eksik", "götür", "şike var"),
        *("sıkıntı yok", "çok sıkıcı bir el", "sıkıştım", "canını sıktım", "öç alacağım"),
        *("ama kim", "amaç", "amca", "koç", "bisiklet", "sikke", "psikoloji", "pişti", "51k altın"),
        *("a b c", "5g çekmiyor", "I got the ace", "gotik", "ananın amcası"),
    ):
        assert listed.mask(typed(harmless)) == typed(harmless)


def test_an_ace_and_a_queen_are_cards(listed):
    for talk in (
        *("elimde A Q vardı", "maça A-Q", "a q vardı", "A, Q ve J", "bir AQ geldi", "kupa aq"),
        *("ELİMDE AQ VARDI", "♠AQ", "A K Q J 10"),
    ):
        assert listed.mask(talk) == talk
    assert listed.mask("NE YAPTIN AQ") == "NE YAPTIN **"
    assert listed.mask("koz çeksene aq") == "koz çeksene **"


@pytest.mark.parametrize("typed", WAYS_TO_TYPE.values(), ids=WAYS_TO_TYPE)
def test_the_samples_that_the_list_was_tuned_on_are_all_caught(listed, typed):
    assert [line for line in samples("abuse_tuned") if not catches(listed, typed(line))] == []


@pytest.mark.parametrize(
    ("name", "rejected", "suspected"),
    [
        ("Siktir34", True, True),
        ("AliAmk", True, False),
        ("o_r_o_s_p_u", True, True),
        ("SEREFSIZ", True, True),
        ("Gotveren", True, True),
        ("AliGotVeren", True, False),
        ("Götler", True, False),
        ("alisiktir", False, True),
        *((name, False, False) for name in ("Klasikçi", "Işık", "ISIK", "Amina", "SikiciOyuncu")),
    ],
)
def test_a_name_is_rejected_or_left_to_staff(listed, name, rejected, suspected):
    assert (listed.rejects_name(name), listed.suspects_name(name)) == (rejected, suspected)


def test_a_capital_i_is_lowered_as_its_word_needs():
    typed = "Idiot SHIT HIYAR IBNE GERIZEKALI SEREFSIZ KILÇIK İNATÇI"
    assert [lower_word(word) for word in typed.split()] == [
        *("idiot", "shit", "hıyar", "ibne", "gerizekalı", "serefsiz", "kılçık", "inatçı")
    ]


def test_stored_words_get_their_dots_back(db):
    FilteredWord.objects.all().delete()
    stored = {"ıdiot": "start", "hıyar": "word", "serefsız": "start", "serefsiz": "word"}
    FilteredWord.objects.bulk_create(FilteredWord(word=w, reach=r) for w, r in stored.items())
    later_words.repair_words(apps, None)
    repaired = dict(FilteredWord.objects.values_list("word", "reach"))
    assert repaired == {"idiot": "start", "hıyar": "word", "serefsiz": "start"}


def test_an_empty_list_masks_nothing():
    assert WordFilter([]).mask("siktir") == "siktir"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  iyi\n\toyunlar ", "iyi oyunlar"),
        ("a\0b\x1b[31m\u202ec\u2066d\u200b", "ab[31mcd"),
        ("\u3164\u2800", ""),
        ("s\u0327", "ş"),
        ("x" + "\u0301" * 199, "x\u0301\u0301"),
        ("x" + "\u0301\u200b" * 99, "x\u0301\u0301"),
        ("👨‍👩‍👧", "👨‍👩‍👧"),
        ("<b>{{ x }}</b> %(name)s", "<b>{{ x }}</b> %(name)s"),
    ],
)
def test_text_is_tidied(typed, kept):
    assert tidy(typed) == kept


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(), max_size=60))
def test_any_text_comes_out_storable_flat_and_masked_in_place(typed):
    text = tidy(typed)
    categories = "".join(unicodedata.category(character)[0] for character in text)
    assert "M" * (MOST_ACCENTS_ON_A_LETTER + 1) not in categories
    assert not {"\0", "\n", "\u202e"} & set(text.encode().decode())
    assert len(WordFilter([("am", "noun"), ("a q", "start")]).mask(text)) == len(text)


def test_a_search_ignores_case_and_marks():
    assert search_key("IŞIK, Güneşli!") == search_key("isik gunesli") == " isik gunesli"
