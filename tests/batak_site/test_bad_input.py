"""Bad values go to every route and every field, one at a time, and none may cause a 500.

So do texts that just fit their boxes, and none may be refused.
"""

import itertools
import random
import re
import traceback
import uuid
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from django import forms
from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.actions import guests
from accounts.models import FilteredWord
from game.bot_accounts import actions as bot_accounts
from game.chat import actions as chat
from game.contact import actions as contact
from game.daily.models import today
from game.friends import links
from game.moderation.actions import appeals, verdicts
from game.moderation.models import Report
from game.tables.actions import seating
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
    {"headers": {"X-Requested-With": "fetch"}},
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
# These take a key that only a mail holds, or need a login provider. tests/accounts has both.
FROM_OUTSIDE = ("accounts/confirm-email/", "accounts/password/reset/key/", "accounts/oidc/")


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
        self.client.exc_info = self.response = None
        self.client.cookies.clear()
        self.client.cookies.load({**self.cookies, settings.CSRF_COOKIE_NAME: CSRF_TOKEN})
        encoded = urlencode(dict(fields))
        target, data = (f"{path}?{encoded}", "") if method == "GET" else (path, body or encoded)
        with transaction.atomic():
            try:
                response = self.response = self.client.generic(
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
    started_tournament(moderator, [new_member() for _ in range(3)], starts_at=timezone.now())
    links.link_of(host)
    for table_kind, players in (("public", [member, host]), ("practice", [member])):
        match = stored_match(players, kind=table_kind, length=1)
        for player in players:
            seating.stand_up(match.table_id, player)
    waiting_table([host], kind="public")
    chat.say(running_table([rude], stake=100).pk, rude, "hadi siktir")
    for each in (member, rude):
        verdicts.sanction(moderator, each, "warn", "Kibar ol", None)
    appeals.appeal(rude, rude.sanctions.get().pk, "Ben değildim")
    bot_accounts.create(member, "Zeki")
    contact.write(host, "network", "Merhaba")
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
        return ["trick" if route.template.startswith("learn/") else "Oyuncu2"]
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


@pytest.fixture
def no_limits(settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = False
    monkeypatch.setattr("accounts.rate_limits.RateLimit.take", lambda limit, key: True)


@pytest.mark.postgresql  # It refuses all that SQLite does, and also a NUL or too long a text.
def test_no_route_and_no_field_answers_a_bad_value_with_a_500(callers, no_limits):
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
        settings.SENDS_MAIL = not route.template.startswith("staff/")  # or staff hand out no reset
        found = existing_values(route, callers[::-1])
        if found is None and not route.template.startswith((*FROM_OUTSIDE, "admin/")):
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


class Boxes(HTMLParser):
    """A page's text boxes, each with its `maxlength`, by where their form sends them."""

    def __init__(self, path, page):
        super().__init__()
        self.path, self.found, self.target = path, {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        is_line = tag == "input" and given.get("type", "text") in ("text", "search", "email")
        if tag == "form":
            action = urlsplit(urljoin(self.path, given.get("action", ""))).path
            self.target = given.get("method", "get").upper(), action
        elif (is_line or tag == "textarea") and "name" in given and "readonly" not in given:
            self.found[*self.target, given["name"]] = tag, int(given.get("maxlength", 0))


def fitting_texts(tag, room):
    """Of several kinds: a short text, and one that fills the box as a browser counts."""
    pieces = [
        "İ",  # two in lower case
        "🂡",  # two to a browser
        "s\u0327",  # one once it is composed
        "\u0958",  # two once it is normalised
        "\u01df\u0323",  # likewise three
    ]
    for piece in pieces + ["a\nb"] * (tag == "textarea"):
        times = (room - 1) // (len(piece.encode("utf-16-le")) // 2)
        yield [("K" + piece * each).replace("\n", "\r\n") for each in (2, times)]


def complaints(caller, method, path, fields):
    """What the site holds against a form, with the status if that is an error."""
    status = caller.send(path, method, fields)
    assert status < 500, caller.crashes
    told = messages.get_messages(caller.response.wsgi_request)
    marked = re.findall(r'name="(\w+)"[^>]*aria-invalid', caller.response.getvalue().decode())
    return {str(each) for each in told if each.level == messages.ERROR}.union(
        marked, [status] * (status >= 400)
    )


@pytest.mark.postgresql  # It also refuses a text that is too long for its column.
def test_a_text_that_fits_its_box_is_never_refused_for_its_length(callers, no_limits):
    """A box without a limit is given 1,000 characters."""
    verdicts.sanction(callers["staff"], callers["member"], "rename", "Uygunsuz", None)
    callers["member"].refresh_from_db()
    callers = [Caller(name, member, {}) for name, member in callers.items()]
    boxes = {}
    for route in every_route():
        anything = dict.fromkeys(route.parameters, 1)
        is_button = callers[-1].send(route.path(anything), "GET") == 405
        if not is_button and not route.template.startswith("admin/"):  # Django's own
            path = route.path(existing_values(route, callers[::-1]) or anything)
            for caller in callers:
                if caller.send(path, "GET") == 200 and "html" in caller.response["Content-Type"]:
                    found = Boxes(path, caller.response.text).found
                    boxes = {key: (caller, *box) for key, box in found.items()} | boxes

    refused, tried = {}, set()
    for (method, path, name), (caller, tag, room) in boxes.items():
        others = {key: v for key, v in good_fields(caller, path, method).items() if v != ""}
        for short, full in fitting_texts(tag, room or 1000):
            before = complaints(caller, method, path, others | {name: short})
            if name not in before:
                tried.add(name)
                if added := complaints(caller, method, path, others | {name: full}) - before:
                    refused[f"{name} at {path}, like {short!a}"] = added
    assert refused == {}
    assert {"/sanctions/name/", "/clubs/new/", "/staff/site/terms/"} <= {key[1] for key in boxes}
    assert {"text", "reason", "name", "username", "announcement_tr", "tr", "word"} <= tried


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
