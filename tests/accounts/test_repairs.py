"""The migration that mends what the first release stored, run on such rows."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.models import Member
from accounts.names import name_key
from tests.support.accounts import PASSWORD, log_in, sign_up

pytestmark = pytest.mark.django_db

migration = import_module("accounts.migrations.0006_repair_names_and_addresses")
DOTTED = "İrem@mail.example".lower()


def stored(name, email="", verified=False):
    row = Member(username=name, name_key=name_key(name), email=email)
    row.password = make_password(PASSWORD)
    [member] = Member.objects.bulk_create([row])
    if email:
        EmailAddress.objects.create(user=member, email=email, primary=True, verified=verified)
    return member


def logged_in_by(login):
    client = Client()
    log_in(client, login)
    return get_user(client)


def test_members_whose_names_look_alike_keep_them_and_nobody_joins_them():
    selim, twin = stored("Selim"), stored("SeIim")
    migration.give_names_a_look(apps, None)
    assert [logged_in_by("Selim"), logged_in_by("SeIim")] == [selim, twin]
    Member.objects.get(pk=twin.pk).save()
    selim.delete()
    assert "Bu ad alınmış" in sign_up(Client(), "Se1im").text


def test_stored_addresses_are_repaired():
    irem, ali = stored("İrem", DOTTED), stored("Ali", "alı@mail.example\u200e")
    EmailAddress.objects.create(user=irem, email="irem@mail.example")  # her try at mending it
    ece = stored("Ece")
    EmailAddress.objects.create(user=ece, email="ece@mail.example")
    migration.repair_addresses(apps, None)
    for member, address in {irem: "irem", ali: "ali", ece: "ece"}.items():
        assert logged_in_by(f"{address}@mail.example") == member
        assert Member.objects.at_address(f"{address}@mail.example").get() == member
        assert member.emailaddress_set.get().primary


def test_an_address_that_two_turn_out_to_share_stays_with_the_one_who_spelled_it_right():
    stored("İrem", DOTTED, verified=True)
    second = stored("İrem2", "irem@mail.example", verified=True)
    migration.repair_addresses(apps, None)
    assert Member.objects.at_address("irem@mail.example").get() == second
