"""The list at the top of the operator's page, which `doctor` and `check --deploy` share."""

import json
import shutil
import socket
from datetime import timedelta
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from django.core import checks, mail
from django.core.management import CommandError, call_command
from django.utils import timezone, translation

from accounts.actions.site import note_backup
from accounts.models import Member, OutgoingEmail
from game.matches.clocks.uptime import start_afresh
from game.operations import problems
from game.operations.actions import note_finding
from tests.bench.waiting import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture
def ready(settings, monkeypatch, time_machine):
    """A site with nothing to mend. Gives its operator."""
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.delenv("SECRET_KEY", raising=False)
    settings.ALLOWED_HOSTS, settings.HTTPS = ["batak.example", "testserver"], True
    settings.EMAIL_BACKEND = "accounts.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.OPERATOR = {"name": "Kulüp", "address": "", "email": "kulup@batak.example"}
    operator = Member.objects.create_superuser("Sahip")
    Authenticator.objects.create(user=operator, type="totp", data={})
    start_afresh()
    note_backup()
    for check in ("mail", "address"):
        note_finding(check, None)
    return operator


def standing():
    with translation.override("en"):
        return {each.id: each.text for each in problems.standing() if not each.is_advice}


def doctor(*arguments):
    said = StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("doctor", "--json", *arguments, stdout=said)
    assert failure.value.returncode == 1
    return {each["id"]: each["text"] for each in json.loads(said.getvalue())["problems"]}


def test_a_new_site_is_told_all_that_it_lacks():
    lacking = {"address", "clocks", "mail", "operator", "staff_login", "backups"}
    assert doctor().keys() == lacking
    warnings = checks.run_checks(tags=["launch"], include_deployment_checks=True)
    assert {each.id for each in warnings} == {f"batak.{check}" for check in lacking}
    assert doctor("Mail").keys() == {"mail"}


@pytest.mark.parametrize(
    ("setting", "value", "check", "cure"),
    [
        ("DEBUG", True, "settings", "BATAK_DEBUG"),
        ("TIME_SCALE", 5, "settings", "BATAK_TIME_SCALE"),
        ("HTTPS", False, "address", "BATAK_HTTPS"),
        ("ALLOWED_HOSTS", ["*"], "address", "ALLOWED_HOSTS"),
        ("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend", "mail", "EMAIL_URL"),
        ("OPERATOR", {"name": " ", "email": "a@b.example"}, "operator", "BATAK_OPERATOR_NAME"),
        ("OPERATOR", {"name": "Kulüp", "email": ""}, "operator", "BATAK_OPERATOR_EMAIL"),
    ],
)
def test_each_bad_setting_is_named(ready, settings, setting, value, check, cure):
    assert standing() == {}
    setattr(settings, setting, value)
    assert list(standing()) == [check]
    assert cure in standing()[check]


def test_staff_without_a_second_factor_are_named(ready, moderator):
    assert "second factor: Nöbetçi." in standing()["staff_login"]


def test_an_old_backup_stopped_clocks_and_stuck_mail_are_noticed(ready, time_machine):
    OutgoingEmail.objects.create(address="uye@batak.example", subject="", body="")
    time_machine.shift(timedelta(days=2))
    assert standing().keys() == {"backups", "clocks", "mail"}


def test_a_nearly_full_disk_is_noticed(ready, monkeypatch):
    usage = shutil.disk_usage("/")._replace(total=10**11, free=50_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert standing()["disk"].startswith("Only 50 MB are free")


def test_an_unknown_domain_and_mail_server_are_named(ready, monkeypatch):
    def unknown(*args, **kwargs):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "create_connection", unknown)
    found = doctor()
    assert "The domain batak.example is not known" in found["address"]
    assert "is not known. Correct its name in EMAIL_URL" in found["mail"]


def test_the_page_shows_the_last_result_in_its_language_and_tries_nothing(
    ready, client, monkeypatch
):
    assert "No mail can be sent through 127.0.0.1" in doctor("mail")["mail"]
    client.force_login(ready)
    monkeypatch.delattr(socket, "create_connection")
    page = client.get("/staff/site/").text
    assert "üzerinden e-posta gönderilemiyor" in page
    assert page.index('id="problems"') < page.index('id="health"')
    assert mail.outbox == []
