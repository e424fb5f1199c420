"""Bad values go to every route and every field, one at a time, and none may cause a 500."""

import itertools
import random
import traceback
import uuid
from urllib.parse import urlencode

import pytest
from django import forms
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.actions import guests
from accounts.models import FilteredWord
from game.actions.community import appeals, chat, moderation, programs
from game.actions.tables import seating
from game.models import Report
from game.models.daily import today
from tests.support.clubs import new_club, past_evening
from tests.support.matches import stored_match
from tests.support.rings import reported_ring
from tests.support.routes import every_route, fields_read
from tests.support.tables import running_table, waiting_table
from tests.support.tournaments import finished_tournament, started_tournament

PASSWORD = "kupa-kizi-52"
FORM = "application/x-www-form-urlencoded"
CSRF_TOKEN = "a" * 32

BAD_VALUES = [
    *("", " ", "a\0b", "\r\nBcc: x", "\u202e\u200e", "İıŞ🂡", "x" * 5000, "<b>'\"%s{0}\\"),
    *("-1", "0", "1.5", "NaN", "²", "٣", str(2**31), "9" * 30, "9" * 5000, "9999-12-31"),
    *("//[", "[]", "pelin@gmail.com\u200e", f"a@{'ş' * 60}.example"),
]
BAD_REQUESTS = [
    *({"content_type": f"{FORM}; charset={name}"} for name in ("utf-16", "hex", "none")),
    {"content_type": "multipart/form-data"},
    {"content_type": "multipart/form-data; boundary=x; charset=rot13", "body": "--x\r\nbroken"},
    {"content_type": "application/json", "body": "{"},
    {"body": b"\xff=\xfe&%ff=%"},
    {"body": "&".join(["a=1"] * 1001)},
    *({"method": method} for method in ("HEAD", "PUT", "OPTIONS")),
    {"headers": {"Referer": "http://["}},
    {"headers": {"HX-Request": "true", "HX-Current-URL": "http://["}},
    {"headers": {"Accept-Language": "\xff;q=x"}},
]
# So that a bad value is not hidden behind the refusal of another field.
GOOD_VALUES = {
    **dict.fromkeys(("password", "oldpassword", "password1", "password2"), PASSWORD),
    "login": "Oyuncu0",
    "username": "Yenigelen",
    "email": "yeni@mail.example",
    "request_id": uuid.UUID(int=1),
}
# These take a key that only a mail holds. tests/accounts follows those links.
BEHIND_A_MAIL = ("accounts/confirm-email/", "accounts/password/reset/key/")


def good_value(name, field):
    if name in GOOD_VALUES or field is None:
        return GOOD_VALUES.get(name, "")
    if choices := [value for value, _ in getattr(field, "choices", ()) if value != ""]:
        return field.initial if field.initial in choices else choices[0]
    if isinstance(field, forms.IntegerField):
        return field.min_value if (field.min_value or 0) > 0 else 1
    return "Deneme" if field.required else ""


class Caller:
    """Each request is undone, so that every one meets the same site."""

    def __init__(self, name, member, crashes):
        self.name, self.crashes = name, crashes
        self.client = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": CSRF_TOKEN})
        if member:
            self.client.force_login(member)
        self.cookies = {key: cookie.value for key, cookie in self.client.cookies.items()}

    def send(self, path, method="POST", fields=(), body=None, content_type=FORM, headers=None):
        self.client.exc_info = None
        self.client.cookies.clear()
        self.client.cookies.load({**self.cookies, settings.CSRF_COOKIE_NAME: CSRF_TOKEN})
        encoded = urlencode(dict(fields))
        target, data = (f"{path}?{encoded}", "") if method == "GET" else (path, body or encoded)
        with transaction.atomic():
            try:
                response = self.client.generic(
                    method, target, data, CONTENT_TYPE=content_type, headers=headers
                )
                assert response.status_code < 500
                return response.status_code
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                self.crashes.setdefault(
                    f"{method} {path[:60]}: {error!r:.100} in {place.filename}:{place.lineno}",
                    f"as {self.name}, {content_type}, {headers}, {encoded:.200}",
                )
                return 500
            finally:
                transaction.set_rollback(True)


@pytest.fixture
def callers(new_member, moderator, clock):
    """At a site that has something of every kind that a path can name."""
    member, host, rude = new_member(), new_member(), new_member()
    ring = [new_member() for _ in range(4)]
    reported_ring(ring, ring[1:])
    past_evening(new_club(member, [host, moderator]), [member, host])
    finished_tournament(member, [new_member() for _ in range(3)])
    started_tournament(moderator, [new_member() for _ in range(3)])
    for table_kind, players in (("public", [member, host]), ("practice", [member])):
        match = stored_match(players, kind=table_kind, length=1)
        for player in players:
            seating.stand_up(match.table_id, player)
    waiting_table([host], kind="public")
    chat.say(running_table([rude], stake=100).pk, rude, "hadi siktir")
    for each in (member, rude):
        moderation.sanction(moderator, each, "warn", "Kibar ol", None)
    appeals.appeal(rude, rude.sanctions.get().pk, "Ben değildim")
    programs.create(member, "Zeki")
    assert Report.objects.exists()
    assert FilteredWord.objects.exists()

    moderator.is_staff = moderator.is_superuser = True
    for each in (member, moderator):
        each.set_password(PASSWORD)
        each.save()
    return {"visitor": None, "guest": guests.create(), "member": member, "staff": moderator}


def known_values(parameter, route):
    """What a path's parameter may stand for here."""
    if parameter == "name":
        return ["Oyuncu2"]
    if parameter == "day":
        return [today()]
    if parameter == "mode":
        return ["ihaleli"]
    if parameter == "number":
        return [1]
    if parameter == "app_label":
        return ["accounts"]
    column = "code" if parameter == "code" else "id"
    models = [m for m in apps.get_models() if column in {f.name for f in m._meta.fields}]
    models.sort(key=lambda model: model._meta.model_name not in route.template)  # to save time
    newest = (m._base_manager.order_by("-pk").values_list(column, flat=True)[:3] for m in models)
    return list(dict.fromkeys(itertools.chain(*newest)))


@pytest.mark.postgresql  # It refuses all that SQLite does, and also a NUL or too long a text.
def test_no_route_and_no_field_answers_a_bad_value_with_a_500(callers, settings):
    settings.ACCOUNT_RATE_LIMITS = False
    rng, crashes, unreached = random.Random(0), {}, []
    fields_tried, names_tried = set(), set()
    callers = [Caller(name, member, crashes) for name, member in callers.items()]

    def bad_values(route, name):
        """All of them where a field is first met, and fewer each time that it is met again."""
        new_here, new = (route, name) not in fields_tried, name not in names_tried
        fields_tried.add((route, name))
        if route.template.startswith("admin/"):  # Django's own
            return rng.sample(BAD_VALUES, 2)
        names_tried.add(name)
        return BAD_VALUES if new else rng.sample(BAD_VALUES, 5 if new_here else 1)

    for route in every_route():
        found = existing_values(route, callers[::-1])
        if found is None and not route.template.startswith((*BEHIND_A_MAIL, "admin/")):
            unreached.append(route.template)
        values = found or dict.fromkeys(route.parameters, 1)
        for caller in callers[-1:] if route.template.startswith("admin/") else callers:
            for name in route.parameters:
                for value in rng.sample(BAD_VALUES, 2):
                    caller.send(route.path(values | {name: value}), rng.choice(("GET", "POST")))
            path = route.path(values)
            caller.send(path, **rng.choice(BAD_REQUESTS))
            for method in ("GET", "POST"):
                good = good_fields(caller, path, method)
                filled = {name: value for name, value in good.items() if value != ""}
                for name in good:
                    for value in bad_values(route, name):
                        caller.send(path, method, filled | {name: value})

    assert not crashes, "\n".join(f"{crash}: {how}" for crash, how in crashes.items())
    assert unreached == [], "the fixture needs something that these paths can name"
    assert {"username", "stake", "page", "reason", "text"} <= names_tried


def existing_values(route, callers):
    if not route.parameters:
        return {}
    for values in itertools.product(*(known_values(name, route) for name in route.parameters)):
        named = dict(zip(route.parameters, values, strict=True))
        for caller, method in itertools.product(callers[:2], ("GET", "POST")):
            if caller.send(route.path(named), method) not in (403, 404, 405):
                return named
    return None


def good_fields(caller, path, method):
    with fields_read() as read:
        caller.send(path, method, {"_": ""})
    read.pop("csrfmiddlewaretoken", None)
    return {name: good_value(name, field) for name, field in read.items()}


@pytest.mark.parametrize("bad", BAD_REQUESTS, ids=lambda bad: str(bad)[:60])
@pytest.mark.parametrize("path", ["/accounts/login/", "/nowhere/"])
def test_a_request_that_no_browser_sends_logs_one_line_at_most(db, caplog, path, bad):
    crashes = {}
    Caller("visitor", None, crashes).send(path, fields={"login": "a"}, **bad)
    assert crashes == {}
    assert len(caplog.records) <= 1


def test_the_admin_refuses_to_look_a_row_up_by_no_field(admin_client, admin_user):
    path = f"/admin/accounts/member/{admin_user.pk}/change/"
    assert [admin_client.get(path + query).status_code for query in ("", "?_to_field=")] == [
        200,
        400,
    ]
