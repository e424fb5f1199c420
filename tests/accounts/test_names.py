import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from accounts import names
from accounts.models import Member


@pytest.mark.parametrize(
    "spellings",
    [
        ["İpek", "ipek", "IPEK", "ıpek", "İpek".lower(), unicodedata.normalize("NFD", "İPEK")],
        ["Şule", "şule", "ŞULE", unicodedata.normalize("NFD", "şule")],
        ["Çağrı", "ÇAĞRI", "çağri"],
    ],
)
def test_case_and_the_dot_of_an_i_make_no_other_name(spellings):
    assert len(set(map(names.name_key, spellings))) == 1


def test_other_turkish_letters_stay_apart():
    assert names.name_key("Şen") != names.name_key("Sen")


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "admın", "ADMİN", "Adm1n", "admin_2", "SuperAdmin", "Yönetici", "y0netici"),
        *("Moderatör", "ModAli", "staff", "Destek7", "Batak", "batak34", "BatakEkibi", "Botsimit"),
        *("bot", "BOT1", "Bot_Ali", "bot-ali", "AliBot", "b0t", "B_O_T"),
    ],
)
def test_names_that_pass_for_staff_or_bots_are_reserved(name):
    with pytest.raises(ValidationError, match="bot"):
        names.validate_not_reserved(name)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "name", ["Botan", "Abbott", "badminton", "Modacı", "Batakçı", "Kâmil", "Su", "Işıl_34"]
)
def test_ordinary_names_are_free(name):
    names.validate_spelling(name)
    names.validate_not_reserved(name)
    assert Member.objects.create_user(name).username == name


@pytest.mark.parametrize(
    "name",
    ["a", "a" * 21, "1ali", "ali veli", "ali@example.com", "<b>", "ali\n", "\u0430li", "ali\u202e"],
)
def test_other_spellings_are_refused(name):
    with pytest.raises(ValidationError):
        names.validate_spelling(name)


@pytest.mark.django_db
def test_the_database_keeps_names_unique_after_a_renaming_too():
    Member.objects.create_user("İpek")
    other = Member.objects.create_user("Ece")
    other.username = "IPEK"
    with pytest.raises(IntegrityError):
        other.save(update_fields=["username"])
