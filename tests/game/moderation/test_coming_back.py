"""What deleting an account does not shed, for how long, and in what form."""

import json
import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.test import Client

from accounts import addresses
from accounts.actions import guests
from accounts.models import Block, FormerMember, HeldName, Member, Sanction
from game import tasks
from game.chat import actions as chat
from game.moderation.actions import reports, verdicts
from game.moderation.models import KeptLine, Report
from game.moderation.tasks import purge_records
from game.tables.actions import departure
from game.tables.models import Seat
from tests.support.accounts import PASSWORD, ask_for_address, link_in, log_in, sign_up
from tests.support.pages import download, words
from tests.support.tables import refused, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

DAY = 24 * 60 * 60
ADDRESS = "kaba.ipek@gmail.com"


@pytest.fixture
def with_mail(settings):
    def turn_on():
        settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"

    return turn_on


@pytest.fixture
def staff(moderator):
    client = Client(headers={"accept-language": "en"})
    client.force_login(moderator)
    return client


@pytest.fixture
def quarrel(client, new_member, clock):
    """İpek has been reported and blocked for the second of her three lines."""
    sign_up(client, "İpek", ADDRESS)
    ipek, victim = get_user(client), new_member()
    table = waiting_table([victim, ipek])
    for speaker, text in [(ipek, "bak"), (victim, "ne var"), (ipek, "evini biliyorum")]:
        chat.say(table.pk, speaker, text)
    reports.report_line(victim, table.pk, ipek.lines.latest("pk").pk, "abuse")
    chat.say(table.pk, victim, "ayıp")
    chat.set_block(victim, "İpek", "block")
    return SimpleNamespace(ipek=ipek, victim=victim, table=table)


def delete(client):
    assert client.post("/settings/delete/", {"password": PASSWORD}).url == "/"


def stored():
    return str([list(model.objects.values()) for model in apps.get_models()])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("a.li@gmail.com", " ALİ+batak@GoogleMail.com", True),
        ("ali@gmail.com", "alı@gmaıl.com", True),
        ("ali+1@hotmail.com", "ali+2@hotmail.com", True),
        ("ali.can@yandex.com.tr", "ali-can@ya.ru", True),
        ("ali.can@hotmail.com", "alican@hotmail.com", False),
        ("ali@hotmail.com", "ali@outlook.com", False),
    ],
)
def test_spellings_of_one_mailbox(one, other, same):
    assert (addresses.mailbox(one) == addresses.mailbox(other)) == same


@pytest.mark.parametrize("address", [ADDRESS, "KabaIpek+yeni@googlemail.com"])
def test_the_mute_the_report_and_the_block_come_back(client, quarrel, moderator, address):
    verdicts.sanction(moderator, quarrel.ipek, "mute", "Tehdit", None)
    delete(client)
    sign_up(client, "Melek", address)
    melek = get_user(client)

    with refused("muted"):
        chat.say(waiting_table([melek]).pk, melek, "merhaba")
    assert Report.objects.get(closed_at=None).subject == melek
    assert list(Block.objects.values_list("member", "other", "kind")) == [
        (quarrel.victim.pk, melek.pk, "block")
    ]
    assert not FormerMember.objects.exists()
    kept = json.loads(download(client))["chat_of_deleted_accounts"]
    assert [line["text"] for line in kept] == ["bak", "evini biliyorum"]


def test_another_address_starts_clean(client, quarrel, moderator):
    verdicts.sanction(moderator, quarrel.ipek, "mute", "Tehdit", None)
    delete(client)
    sign_up(client, "Melek", "kaba.ipek@hotmail.com")
    assert not get_user(client).sanctions.exists()


def test_the_record_has_no_name_and_no_address(client, quarrel, moderator):
    verdicts.sanction(moderator, quarrel.ipek, "rename", "Hakaret", None)
    stand_in = quarrel.ipek.username
    delete(client)
    assert FormerMember.objects.exists()
    assert not re.search(f"[İi]pek|gmail|{stand_in}", stored())


def test_staff_judge_the_evidence_and_the_ban_awaits_a_return(client, quarrel, staff):
    delete(client)
    queue = words(staff.get("/staff/"))
    assert re.search("Former member #.* bak .* ne var .* evini biliyorum .* ayıp", queue)
    verdict = {"verdict": "ban", "duration": "always", "reason": "Tehdit"}
    staff.post(f"/staff/reports/{Report.objects.get().pk}/judge/", verdict)
    for page in ("log/", "members/", "?closed"):
        assert staff.get(f"/staff/{page}").status_code == 200

    response = sign_up(client, "Melek", ADDRESS)
    assert (response.status_code, "Tehdit" in words(response)) == (403, True)
    assert get_user(client).is_anonymous


def test_a_guest_who_signs_up_into_a_ban_loses_the_login_and_the_seat(client, quarrel, moderator):
    verdicts.sanction(moderator, quarrel.ipek, "ban", "Tehdit", None)
    departure.delete_account(quarrel.ipek)
    phone = Client()
    phone.post("/accounts/guest/")
    guest = get_user(phone)
    waiting_table([guest])
    assert sign_up(phone, "Melek", ADDRESS).status_code == 403
    assert get_user(phone).is_anonymous
    assert not Seat.objects.filter(member=guest).exists()
    assert "Tehdit" in words(phone.get("/sanctions/"))


def test_with_mail_only_the_mailboxs_owner_takes_the_record(client, quarrel, with_mail, mailoutbox):
    delete(client)
    with_mail()
    sign_up(client, "Melek", "kabaipek@gmail.com")
    log_in(client, "Melek")
    assert Report.objects.get().subject is None
    client.post(link_in(mailoutbox[-1]))
    assert Report.objects.get().subject.username == "Melek"


def test_a_change_of_address_takes_the_record_too(client, quarrel, mailoutbox):
    reports.report_member(quarrel.victim, quarrel.ipek, "abuse")
    delete(client)
    sign_up(client, "Melek", "melek@example.com")
    melek = get_user(client)
    reports.report_member(quarrel.victim, melek, "cheating")
    chat.set_block(quarrel.victim, "Melek", "mute")
    ask_for_address(client, "kabaipek@gmail.com")
    client.post(link_in(mailoutbox[-1]))
    assert melek.reports.filter(closed_at=None).count() == 3


def test_a_muted_members_mailbox_opens_no_second_account(quarrel, moderator, mailoutbox):
    early, late = Client(), Client()
    sign_up(early, "Melek", "melek@example.com")
    ask_for_address(early, "kabaipek+2@gmail.com")
    mute = verdicts.sanction(moderator, quarrel.ipek, "mute", "Tehdit", None)

    early.post(link_in(mailoutbox[-1]))
    assert get_user(early).email == "melek@example.com"
    assert list(sign_up(late, "Peri", "kabaipek+3@gmail.com").context["form"].errors) == ["email"]
    verdicts.lift(moderator, mute)
    assert sign_up(late, "Peri", "kabaipek+3@gmail.com").status_code == 302


def test_a_name_is_held_for_90_days_and_a_record_for_365(client, quarrel, moderator, clock):
    verdicts.sanction(moderator, quarrel.ipek, "mute", "Tehdit", None)
    delete(client)
    clock.jump(90 * DAY - 1)
    for name in ("İpek", "IPEK", "lpek"):
        assert "username" in sign_up(client, name, "baska@example.com").context["form"].errors
    clock.jump(1)
    assert sign_up(client, "İpek", "baska@example.com").status_code == 302

    clock.jump(275 * DAY - 1)
    tasks.purge_chat()
    purge_records()
    assert (HeldName.objects.count(), KeptLine.objects.count()) == (0, 2)
    clock.jump(1)
    tasks.purge_chat()
    purge_records()
    assert not any(model.objects.exists() for model in (FormerMember, Sanction, Report, KeptLine))
    assert not quarrel.victim.held_blocks.exists()


def test_a_closed_reports_lines_go_when_chat_does(client, quarrel, moderator, clock):
    verdicts.judge(moderator, Report.objects.get(), "mute", "Tehdit")
    delete(client)
    assert KeptLine.objects.count() == 2
    clock.jump(91 * DAY)
    tasks.purge_chat()
    purge_records()
    assert not KeptLine.objects.exists()


def test_of_one_with_nothing_against_them_only_the_name_is_held(client, quarrel, moderator):
    verdicts.judge(moderator, Report.objects.get(), "dismiss", "")
    verdicts.lift(moderator, verdicts.sanction(moderator, quarrel.ipek, "mute", "Yanlış", None))
    chat.set_block(quarrel.victim, "İpek", None)
    delete(client)
    assert (FormerMember.objects.count(), HeldName.objects.count()) == (0, 1)
    assert "evini" not in stored()


def test_nothing_is_kept_of_a_guest_or_an_unconfirmed_sign_up(client, new_member, with_mail, clock):
    with_mail()
    sign_up(client)
    reporter = new_member()
    for each in (guests.create(), Member.objects.get(username="İpek")):
        reports.report_member(reporter, each, "abuse")
    clock.jump(2 * DAY)
    departure.purge()
    assert Member.objects.get() == reporter
    assert not any(model.objects.exists() for model in (FormerMember, HeldName, Report))


def test_a_former_members_ban_is_not_in_force(members, moderator):
    """Or its null would empty every list that leaves out the banned."""
    verdicts.sanction(moderator, members[0], "ban", "Hile", None)
    departure.delete_account(members[0])
    assert (Sanction.objects.running().count(), Sanction.objects.in_force().count()) == (1, 0)
