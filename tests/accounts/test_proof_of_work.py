"""In a rush, and only then, a newcomer's browser works before it is let in."""

import base64
import re
from datetime import timedelta
from html import unescape

import altcha
import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import proof_of_work
from accounts.models import Member
from accounts.rate_limits import RateLimit
from tests.support.accounts import PASSWORD, sign_up

GUEST = "/accounts/guest/"


@pytest.fixture(autouse=True)
def _public_site(db, settings, monkeypatch):
    settings.HTTPS = True
    monkeypatch.setattr(proof_of_work, "ROUNDS", 1)


@pytest.fixture
def rush(monkeypatch):
    monkeypatch.setattr(proof_of_work, "USUAL_IN_ALL", RateLimit("arrivals", 0, 300))


def solved(page):
    """The form that the page's script sends."""
    challenge = altcha.Challenge.from_dict(page.context["challenge"])
    solution = altcha.Payload(challenge, altcha.solve_challenge(challenge)).to_base64()
    held = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)">', page.text)
    return {name: unescape(value) for name, value in held} | {"altcha": solution}


def arrive(address="192.0.2.1", **form):
    return Client(REMOTE_ADDR=address).post(GUEST, form)


def test_at_usual_rates_one_tap_is_one_tap(client):
    assert "proof-of-work" not in client.get("/").text + client.get("/accounts/signup/").text
    assert client.post("/play/quick/", {"mode": "ihaleli"}).url.startswith("/tables/")


def test_a_room_behind_one_address_gets_in_and_slows_nobody_else(client):
    def tap(**form):
        client.cookies.clear()
        return client.post(GUEST, form)

    answers = [tap() for _ in range(35)]
    assert [each.status_code for each in answers] == [302] * 30 + [429] * 5
    assert {tap(**solved(page)).status_code for page in answers[30:]} == {302}
    assert Member.objects.count() == 35
    assert arrive("192.0.2.2").status_code == 302


def test_many_addresses_make_a_rush_which_passes(monkeypatch, time_machine):
    monkeypatch.setattr(proof_of_work, "USUAL_IN_ALL", RateLimit("arrivals", 2, 300))
    assert [arrive(f"192.0.2.{n}").status_code for n in range(3)] == [302, 302, 429]
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert arrive().status_code == 302


@pytest.mark.parametrize("path", [GUEST, "/play/quick/", "/play/practice/"])
def test_a_guest_is_made_only_after_the_work_and_is_not_asked_again(client, rush, path):
    page = client.post(path, {"mode": "gommeli"})
    assert not Member.objects.exists()
    assert client.post(path, solved(page)).status_code == 302
    assert get_user(client).is_guest
    assert client.post(path, {"mode": "gommeli"}).status_code == 302


def test_a_sign_up_loses_nothing_that_was_typed(client, rush):
    password = f'{PASSWORD}"><b>&amp; '
    page = sign_up(client, query="?next=/rules/", password1=password, password2=password)
    assert "no-store" in page["Cache-Control"]
    assert 'action="/accounts/signup/?next=/rules/"' in page.text
    assert not Member.objects.exists()
    client.post("/accounts/signup/?next=/rules/", solved(page))
    assert Member.objects.get(username="İpek").check_password(password)


def test_a_solution_counts_once_however_it_is_spelled(rush):
    form = solved(arrive())
    assert arrive(**form).status_code == 302
    respelled = base64.b64encode(b" " + base64.b64decode(form["altcha"])).decode()
    for again in (arrive(**form), arrive(altcha=respelled)):
        assert 'id="again"' in again.text
    assert Member.objects.count() == 1


def test_a_late_solution_gets_a_new_challenge(rush, time_machine):
    form = solved(arrive())
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert arrive(**solved(arrive(**form))).status_code == 302
    assert Member.objects.count() == 1


def test_a_wrong_or_spoiled_solution_is_asked_for_again(rush):
    right = base64.b64decode(solved(arrive())["altcha"]).decode()
    spoiled = ["[]", "null", '{"challenge": 1, "solution": 1}']
    for key in ("derivedKey", "signature", "nonce", "cost", "expiresAt", "keySignature"):
        its_value = re.compile(rf'(?<="{key}": )[^,}}]+')
        spoiled += [its_value.sub(value, right) for value in ('"00"', "null", "[]", '"ş"')]
    for solution in ("", "ş\0", *(base64.b64encode(each.encode()).decode() for each in spoiled)):
        assert arrive(altcha=solution).status_code == 429


def test_a_site_without_https_asks_for_none_since_no_browser_could_give_it(rush, settings):
    settings.HTTPS = False
    assert arrive().status_code == 302
