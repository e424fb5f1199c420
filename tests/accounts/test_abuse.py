import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.abuse import WordFilter
from accounts.text import MOST_ACCENTS_ON_A_LETTER, search_key, tidy
from tests.support.staff import first_words

FILTER = WordFilter(
    (word, reach) for reach, words in first_words.WORDS.items() for word in words.split()
)


@pytest.mark.parametrize(
    "abuse",
    [
        *("siktir", "SİKTİR", "Siktirgit", "siiiktiiirrr", "s.i.k.t.i.r", "s i k t i r", "5ikt1r"),
        *("s!ktir", "sik-tir", "s\u0456kt\u0456r", "\uff53iktir", "si\u0301ktir"),
        *("amk", "AMK", "a.m.k", "aq", "a.q", "oç", "O.Ç", "amk123", "amına", "AMINA"),
        *("0r0spu", "orospuçocuğu", "vayorospu", "göt", "g0t", "piç", "şerefsizler"),
    ],
)
def test_abuse_is_masked_however_it_is_dressed_and_the_rest_stays(abuse):
    assert FILTER.mask(f"Hadi {abuse}, oyna") == f"Hadi {'*' * len(abuse)}, oyna"


@pytest.mark.parametrize(
    "harmless",
    [
        *("sıkıldım", "sık sık", "şık", "tamam", "klasik masa", "eksik", "götür"),
        *("SIKILDIM", "SIK SIK", "ŞIK", "KLASİK MASA", "sikildim", "şike var", "sıkıntı yok"),
        *("ama kim", "amaç", "amca", "koç", "bisiklet", "sikke", "psikoloji", "pişti", "51k altın"),
        "a b c",
    ],
)
def test_harmless_words_that_hold_a_rude_one_are_left_alone(harmless):
    assert FILTER.mask(harmless) == harmless


@pytest.mark.parametrize(
    ("name", "rejected", "suspected"),
    [
        ("Siktir34", True, True),
        ("AliAmk", True, False),
        ("o_r_o_s_p_u", True, True),
        ("alisiktir", False, True),
        ("Klasikçi", False, False),
        ("Işık", False, False),
    ],
)
def test_a_name_is_rejected_or_left_to_staff(name, rejected, suspected):
    assert (FILTER.rejects_name(name), FILTER.suspects_name(name)) == (rejected, suspected)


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
    assert len(FILTER.mask(text)) == len(text)


def test_a_search_ignores_case_and_marks():
    assert search_key("IŞIK, Güneşli!") == search_key("isik gunesli") == " isik gunesli"
