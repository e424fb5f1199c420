"""Which lines a report shows, sanctions on top of each other, and names."""

import importlib
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions import guests
from accounts.models import Member, Sanction
from game.chat import actions as chat
from game.moderation.actions import reports, verdicts
from game.moderation.models import Report
from tests.support.accounts import link_in, log_in, sign_up
from tests.support.pages import words
from tests.support.tables import refused, waiting_table

HOUR, WEEK = timedelta(hours=1), timedelta(weeks=1)
MIGRATIONS = Path(apps.get_app_config("accounts").path, "migrations")


def talk(table, speaker, numbers, clock):
    for number in numbers:
        clock.jump(5)
        chat.say(table.pk, speaker, f"satır {number}")


def shown(staff):
    [case] = staff.get("/staff/").context["cases"]
    return [int(line.text.split()[1]) for line in case["lines"]]


@pytest.mark.parametrize("at_table", [True, False])
def test_a_report_shows_the_lines_around_each_complaint(staff, members, clock, at_table):
    table, rude = waiting_table(members[:2]), members[0]

    def complain(reporter):
        if at_table:
            reports.report_player(reporter, table.pk, rude.username, "abuse")
        else:
            reports.report_member(reporter, rude, "abuse")

    talk(table, rude, range(10), clock)
    complain(members[1])
    talk(table, rude, range(10, 30), clock)
    assert shown(staff) == [*range(3, 13)]
    complain(members[2])
    talk(table, rude, range(30, 40), clock)
    assert shown(staff) == [*range(3, 13), *range(23, 33)]

    clock.jump(100 * 24 * 60 * 60)
    chat.purge()
    assert rude.lines.count() == 40


def test_a_title_is_quoted_as_text_and_its_complaints_merge(staff, members):
    for reporter in members[1:3]:
        reports.report_title(reporter, members[0], "<b>Kötü</b> kulüp", "/clubs/abc/")
    page = staff.get("/staff/")
    assert "Abuse ×2" in words(page)
    assert '<a href="/clubs/abc/"><bdi>&lt;b&gt;Kötü&lt;/b&gt; kulüp' in page.text


def test_the_site_files_one_report_about_a_thing(staff, members):
    first, second = (reports.file_for_site(members[0], "ring", "cheating") for _ in range(2))
    assert (first, first.complaints.count()) == (second, 1)
    assert "Noticed by the site" in words(staff.get("/staff/"))


@pytest.mark.parametrize("lengths", [(HOUR, WEEK), (WEEK, HOUR), (None, WEEK), (WEEK, WEEK)])
def test_the_longest_mute_stands_alone_and_lifting_it_frees(staff, member, moderator, lengths):
    given = [verdicts.sanction(moderator, member, "mute", "Kaba", each) for each in lengths]
    longest = given[lengths.index(None if None in lengths else WEEK)]
    assert list(member.sanctions.in_force()) == [longest]
    assert staff.get(f"/staff/members/{member}/").text.count("/lift/") == 1
    staff.post(f"/staff/sanctions/{longest.pk}/lift/")
    chat.say(waiting_table([member]).pk, member, "özür")


def test_what_is_in_force_is_listed_first_however_old(staff, case, moderator):
    verdicts.sanction(moderator, case.offender, "mute", "Long ago", None)
    for _ in range(6):
        verdicts.sanction(moderator, case.offender, "warn", "Since", None)
    assert "Long ago" in words(staff.get("/staff/"))


def test_an_upgrade_unstacks_sanctions_and_finds_who_gave_them(member, moderator, clock):
    short, long = (verdicts.sanction(moderator, member, "ban", "x", d) for d in (HOUR, WEEK))
    Sanction.objects.update(is_absorbed=False, given_by=None)
    [name] = [path.stem for path in MIGRATIONS.glob("*_unstack_sanctions.py")]
    importlib.import_module(f"accounts.migrations.{name}").mend(apps, None)
    assert set(Sanction.objects.values_list("pk", "is_absorbed", "given_by")) == {
        (short.pk, True, moderator.pk),
        (long.pk, False, moderator.pk),
    }


@pytest.fixture
def renamed(client, staff, new_member, mailoutbox):
    sign_up(client, "KabaAd")
    client.post(link_in(mailoutbox[-1]))
    reports.report_member(new_member(), get_user(client), "abuse")
    verdict = {"verdict": "rename", "duration": "day", "reason": "Kaba bir ad"}
    staff.post(f"/staff/reports/{Report.objects.get().pk}/judge/", verdict)
    return get_user(client)


def test_a_name_is_taken_away_and_held_and_its_member_is_told(client, renamed, mailoutbox):
    assert renamed.username.startswith("Oyuncu")
    assert "Kaba bir ad" in words(client.get("/"))
    assert renamed.username in mailoutbox[-1].body
    assert client.get("/players/KabaAd/").status_code == 404
    assert "username" in sign_up(Client(), "kabaad", "x@example.com").context["form"].errors
    assert log_in(Client(), "ipek@example.com").url == "/"


def test_the_member_chooses_another_once(client, renamed):
    for name in ("KabaAd", "Nöbetçi", "S1kt1r", "a b"):
        assert client.post("/sanctions/name/", {"username": name}).context["name_form"].errors
    for name in ("Kibar", "DahaKibar"):
        client.post("/sanctions/name/", {"username": name})
    assert Member.objects.named("KİBAR").get() == renamed
    assert "Kaba bir ad" not in words(client.get("/"))


def test_lifting_gives_the_name_back(client, staff, renamed):
    staff.post(f"/staff/sanctions/{renamed.sanctions.get().pk}/lift/")
    assert get_user(client).username == "KabaAd"
    assert "name_form" not in client.get("/sanctions/").context


def test_a_guests_name_is_the_sites(moderator):
    with refused("no_own_name"):
        verdicts.sanction(moderator, guests.create(), "rename", "x", None)
