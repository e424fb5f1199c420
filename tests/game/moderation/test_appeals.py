"""Appeals, what a banned member can still do, and what a reporter is told."""

import json
from functools import partial

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions import guests
from accounts.models import Appeal, Member, StaffAction
from game.chat import actions as chat
from game.moderation.actions import reports, verdicts
from game.moderation.notices import AppealAnswered, ReportDismissed, ReportUpheld
from game.tables.actions import departure
from tests.support.accounts import PASSWORD, link_in, log_in, sign_up
from tests.support.pages import download, words
from tests.support.staff import make_moderator
from tests.support.tables import refused


@pytest.fixture
def client(clock):
    return Client(headers={"accept-language": "en"})


@pytest.fixture
def mute(case, moderator, client):
    verdicts.judge(moderator, case.report, "mute", "Rude words")
    client.force_login(case.offender)
    return case.offender.sanctions.get(kind="mute")


@pytest.fixture
def ipek(client, mailoutbox):
    sign_up(client)
    client.post(link_in(mailoutbox[-1]))
    return get_user(client)


@pytest.fixture
def ban(ipek, moderator):
    return verdicts.sanction(moderator, ipek, "ban", "Cheating", None)


def appeal(client, sanction, text="It was my cousin"):
    return client.post(f"/sanctions/{sanction.pk}/appeal/", {"text": text}, follow=True)


def answer(staff, granted, reason="We looked again"):
    path = f"/staff/appeals/{Appeal.objects.get().pk}/answer/"
    return staff.post(path, {"granted": granted, "reason": reason}, follow=True)


def logged_in(member):
    client = Client(headers={"accept-language": "en"})
    client.force_login(member)
    return client


def test_one_appeal_which_staff_read_beside_the_evidence(client, staff, mute):
    text = "<img src=x> {{ 7|add:7 }}"
    assert text in words(appeal(client, mute, text))
    assert "appealed this already" in words(appeal(client, mute, "Again"))
    assert "1 appeal waits" in words(staff.get("/staff/"))
    page = staff.get("/staff/appeals/")
    assert all(each in words(page) for each in (text, "hadi siktir", "Rude words", "An earlier"))
    assert "<img src=x" not in page.text
    assert [each["text"] for each in json.loads(download(client))["appeals"]] == [text]


@pytest.mark.parametrize("text", ["\u200b", "a" * 1001], ids=["blank", "long"])
def test_a_refused_text_is_given_back_and_spends_nothing(client, mute, text):
    response = appeal(client, mute, text)
    assert ("errorlist" in response.text, text in response.text) == (True, True)
    assert not Appeal.objects.exists()


def test_nobody_appeals_anothers_sanction(mute, members):
    assert appeal(logged_in(members[1]), mute).status_code == 404


@pytest.mark.parametrize("granted", [True, False])
def test_another_moderator_answers_once(client, staff, mute, case, new_member, granted):
    colleague = logged_in(make_moderator(new_member()))
    appeal(client, mute)
    assert "/answer/" not in staff.get("/staff/appeals/").text
    assert "another moderator answers" in words(answer(staff, "no"))

    answer(colleague, "yes" if granted else "no")
    assert "nothing changed" in words(answer(colleague, "no" if granted else "yes"))
    assert case.offender.sanctions.in_force().contains(mute) != granted
    assert "We looked again" in words(client.get("/sanctions/"))
    assert [notice.content for notice in case.offender.notices.all()] == [AppealAnswered(granted)]
    assert StaffAction.objects.filter(deed="grant" if granted else "reject").count() == 1
    assert "appealed this already" in words(appeal(client, mute))


def test_the_only_moderator_who_can_answers_their_own(client, staff, mute, new_member):
    banned = make_moderator(new_member())
    banned.sanctions.create(kind="ban", reason="Gone")
    appeal(client, mute)
    assert "Done." in words(answer(staff, "no"))


def test_lifting_answers_the_appeal(client, staff, mute, case):
    appeal(client, mute)
    staff.post(f"/staff/sanctions/{mute.pk}/lift/")
    assert not Appeal.objects.waiting().exists()
    assert [notice.content for notice in case.offender.notices.all()] == [AppealAnswered(True)]


def test_a_banned_member_appeals_and_is_mailed_the_answer(client, staff, ban, ipek, mailoutbox):
    assert log_in(client, "İpek").status_code == 403
    assert "waiting for an answer" in words(appeal(client, ban))
    assert client.get("/settings/").url.startswith("/accounts/login/")
    answer(staff, "yes", "Özür dileriz")
    assert (mailoutbox[-1].to, "Özür dileriz" in mailoutbox[-1].body) == ([ipek.email], True)
    log_in(client, "İpek")
    assert get_user(client) == ipek


def test_a_banned_member_downloads_and_deletes_but_sheds_nothing(client, ban):
    client.cookies.clear()
    log_in(client, "İpek")
    assert json.loads(download(client))["sanctions"][0]["reason"] == "Cheating"
    assert "errorlist" in client.post("/settings/delete/", {"password": "yanlış"}).text
    appeal(client, ban)
    client.post("/settings/delete/", {"password": PASSWORD})
    assert not Member.objects.named("İpek").exists()

    assert sign_up(client, "Melek").status_code == 403
    assert "appealed this already" in words(appeal(client, ban))


@pytest.mark.parametrize("how", ["stolen login", "wrong password", "late", "new password"])
def test_a_pass_takes_the_present_password_and_does_not_last(client, ban, ipek, clock, how):
    change_password = partial(Member.objects.filter(pk=ipek.pk).update, password="another")
    if how == "stolen login":
        change_password()
    assert "Cheating" in words(client.get("/"))
    if how == "wrong password":
        client.cookies.clear()
        log_in(client, "İpek", "yanlış")
    if how == "late":
        clock.jump(30 * 60)
    if how == "new password":
        change_password()
    assert client.post("/settings/data/").url == "/accounts/login/"


def test_a_banned_guest_needs_no_password(client, moderator):
    guest = guests.create()
    client.force_login(guest)
    verdicts.sanction(moderator, guest, "ban", "Stalling", None)
    assert "Download my data" in words(client.get("/"))
    assert json.loads(download(client))["account"]["username"] == guest.username
    client.post("/settings/delete/")
    assert not Member.objects.filter(pk=guest.pk).exists()


@pytest.mark.parametrize(
    ("verdict", "news"), [("mute", ReportUpheld), ("dismiss", ReportDismissed)]
)
def test_each_reporter_is_told_once(case, members, moderator, verdict, news):
    for reporter in members[1:]:
        reports.report_line(reporter, case.table.pk, case.line.pk, "abuse")
    departure.delete_account(members[3])
    for _ in range(2):
        verdicts.judge(moderator, case.report, verdict, "Rude words")
        verdicts.reopen(moderator, case.report)
    told = [[notice.content for notice in each.notices.all()] for each in members[:3]]
    assert told == [[], [news()], [news()]]


def test_a_mute_holds_while_its_appeal_waits(client, mute, case):
    appeal(client, mute)
    with refused("muted"):
        chat.say(case.table.pk, case.offender, "özür")
