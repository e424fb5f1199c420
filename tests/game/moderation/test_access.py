"""Every staff URL, as a visitor, a member, a moderator and an owner."""

import uuid

import pytest
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from accounts.models import Appeal, FilteredWord, Member, StaffAction
from tests.support.gold import assert_books_balance, balance
from tests.support.rings import reported_ring
from tests.support.staff import make_moderator
from tests.support.tables import state_of

FORM = {
    "reason": "Why",
    "duration": "day",
    "kind": "mute",
    "verdict": "warn",
    "granted": "no",
    "amount": 50,
    "request_id": uuid.uuid4(),
    "word": "hıyar",
    "reach": "word",
    "off": "on",
}
NEED_MORE_RIGHTS = {"adjust", "cancel", "reset_link"}


@pytest.fixture
def owner(clock):
    client = Client()
    client.force_login(Member.objects.create_superuser("Kahveci"))
    return client


@pytest.fixture
def ring(case, new_member):
    members = [new_member() for _ in range(4)]
    return reported_ring(members, members[1:2], mode="ihaleli-partners", points=(90, -130) * 2)


@pytest.fixture
def routes(case, ring):
    """The pages, and the actions in an order in which each has something to do."""
    name, line, report = case.offender.username, case.line.pk, case.report.pk
    appeal = Appeal.objects.create(sanction=case.offender.sanctions.get(), text="Not me")
    pages = {
        **dict.fromkeys(["queue", "members", "search", "tables", "words", "log"], ()),
        "appeals": [],
        "rings": [],
        "ring": [ring.pk],
        "member": [name],
        "line": [line],
        "table": [case.table.code],
    }
    actions = {
        "delete_line": [line],
        "restore_line": [line],
        "judge": [report],
        "reopen": [report],
        "sanction": [name],
        "answer": [appeal.pk],
        "lift": [case.offender.sanctions.get().pk],
        "words": [],
        "remove_word": [FilteredWord.objects.get(word="aq").pk],
        "rings": [],
        "remedy": [ring.pk],
        "boards": [name],
        "adjust": [name],
        "reset_link": [name],
        "cancel": [case.table.match.code],
    }
    views = {
        pattern.name: f"{namespace}:{pattern.name}"
        for namespace in ("staff", "farming")
        for pattern in get_resolver().namespace_dict[namespace][1].url_patterns
    }
    assert {*pages, *actions} == set(views)
    return [
        {name: reverse(views[name], args=arguments) for name, arguments in group.items()}
        for group in (pages, actions)
    ]


@pytest.mark.parametrize(("logged_in", "status"), [(False, 302), (True, 403)])
def test_others_see_and_change_nothing(client, new_member, routes, logged_in, status):
    if logged_in:
        client.force_login(new_member())
    with CaptureQueriesContext(connection) as queries:
        for url in [url for group in routes for url in group.values()]:
            for response in (client.get(url), client.post(url, FORM)):
                assert response.status_code == status, url
                assert logged_in or response.url.startswith("/accounts/login/")
    assert {query["sql"].lstrip("(").split()[0] for query in queries} <= {"SELECT"}


def test_a_moderator_does_all_but_gold_and_passwords_and_all_is_logged(
    staff, routes, moderator, case, ring
):
    pages, actions = routes
    cheats = ring.members()[:2]
    form = FORM | {"cheats": [each.pk for each in cheats], "names": " ".join(map(str, cheats))}
    assert {staff.get(url).status_code for url in pages.values()} == {200}
    for name, url in actions.items():
        logged = StaffAction.objects.filter(staff=moderator).count()
        assert staff.post(url, form).status_code == (403 if name in NEED_MORE_RIGHTS else 302), name
        is_logged = StaffAction.objects.filter(staff=moderator).count() > logged
        assert is_logged != (name in NEED_MORE_RIGHTS)
        assert name in pages or staff.get(url).status_code in (403, 405)
    assert balance(case.offender) == 2400
    assert staff.get(pages["log"]).status_code == 200


def test_an_owner_adjusts_a_wallet_once_and_cancels_a_match(owner, routes, case):
    _, actions = routes
    for _ in range(2):
        owner.post(actions["adjust"], FORM)
    assert balance(case.offender) == 2450
    for wrong in ({"amount": -9999}, {"amount": 0}, {"reason": " "}):
        response = owner.post(actions["adjust"], FORM | {"request_id": uuid.uuid4()} | wrong)
        assert list(response.context["adjustment"].errors) == list(wrong)

    owner.post(actions["cancel"], FORM)
    assert balance(case.offender) == 2550
    assert list(StaffAction.objects.order_by("pk").values_list("deed", "reason"))[-2:] == [
        ("adjust", "Why"),
        ("cancel", "Why"),
    ]
    assert_books_balance()


def test_a_moderator_cannot_touch_staff(staff, routes, case):
    make_moderator(case.offender)
    _, actions = routes
    for name in ("judge", "sanction", "answer", "lift", "delete_line", "boards"):
        assert staff.post(actions[name], FORM).status_code == 403
    assert staff.post(reverse("staff:sanction", args=["Nöbetçi"]), FORM).status_code == 403
    assert StaffAction.objects.count() == 1


def test_no_staff_page_shows_a_hand_or_a_secret(owner, routes, case):
    state, urls = state_of(case.table), list(routes[0].values())
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls.append(reverse(f"{name}_changelist"))
        urls += [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()[:1]]
    assert reverse("admin:game_match_change", args=[case.table.match_id]) in urls
    cards = [card for hand in state.match.deal.hands for card in hand]
    hidden = [*state.secrets, *(f"{q}{card}{q}" for card in cards for q in ('"', "'", "&quot;"))]
    for url in urls:
        response = owner.get(url)
        assert response.status_code == 200, url
        assert not [secret for secret in hidden if secret in response.text], url
    # Nor can they be guessed piece by piece, through a filter.
    assert owner.get("/admin/game/match/?state_json__icontains=A").status_code == 400
    assert owner.get("/admin/accounts/member/?password__startswith=p").status_code == 400
    assert owner.get("/admin/accounts/member/?is_staff__exact=1").status_code == 200


def test_the_admin_logs_in_through_allauth_and_is_shut_to_moderators(client, staff):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert client.post("/admin/login/", {"username": "x"}).url.startswith("/accounts/login/")
    assert staff.get("/admin/", follow=True).status_code == 403


def test_the_command_makes_and_unmakes_a_moderator(client, member):
    call_command("moderator", member.username.upper())
    assert client.get("/staff/").status_code == 200
    call_command("moderator", member.username, "--remove")
    assert client.get("/staff/").status_code == 403
    with pytest.raises(CommandError, match="No member is named Kimse"):
        call_command("moderator", "Kimse")
