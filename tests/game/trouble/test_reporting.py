import errno
import logging
import shutil
import threading
from datetime import timedelta

import pytest
import redis
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.models import F
from django.utils import timezone

from accounts.models import Member, OutgoingEmail, SiteSettings
from game.trouble import actions, journal, tasks
from game.trouble.causes import Cause, cause_of
from game.trouble.handler import TroubleHandler
from ledger.models import Account
from tests.support.pages import words

logger = logging.getLogger("game.test")


@pytest.fixture(autouse=True)
def mails(settings, tmp_path, mail_server, monkeypatch):
    settings.DATA_DIR = tmp_path
    settings.EMAIL_BACKEND = "accounts.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    leave_free(monkeypatch, 50 * 2**30)
    return mail_server.received


@pytest.fixture
def owner(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return Member.objects.create_superuser("Kahveci", "kahveci@example.com", language="en")


@pytest.fixture
def report(caplog, monkeypatch):
    """What has been logged, without the handler's thread."""
    console = logging.getLogger().handlers[0]
    monkeypatch.setattr(console, "filters", [])  # They would edit the records first.

    def run():
        records = list(filter(TroubleHandler().filter, caplog.records))
        caplog.clear()
        for record in records:
            if record.levelno >= logging.ERROR:
                actions.report({cause_of(record): 1})

    return run


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage("/")._replace(total=100 * 2**30, free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)


def tell(title, advice=""):
    actions.report({Cause(title, title, advice): 1})


def fail(error, name="game.test"):
    try:
        raise error
    except Exception:
        logging.getLogger(name).exception("Table %s failed", "S3CRET")


def subjects(mails):
    return [mail["Subject"].removeprefix("Batak: ") for mail in mails]


def test_a_cause_that_goes_on_is_mailed_once_a_day(owner, mails, time_machine):
    for _ in range(5):
        tell("Backup")
        time_machine.shift(timedelta(hours=12))
        cache.delete("trouble:Backup")  # Redis keeps its own time.
    assert subjects(mails) == ["Backup"] * 3
    time_machine.shift(journal.KEPT_FOR)
    assert journal.recent() == []


def test_only_the_programs_own_words_are_told(owner, mails, report):
    fail(ValueError("S3CRET"))
    logging.getLogger("asyncio").error("Exception in callback f('S3CRET')")
    report()
    assert subjects(mails) == ["Table … failed", "A library reported an error"]
    assert "ValueError" in mails[0].get_content()
    assert "S3CRET" not in "".join(mail.get_content() for mail in mails) + str(journal.recent())


def test_an_outage_is_one_cause_wherever_it_shows(owner, mails, report):
    for name in ("django.request", "celery.app.trace", "game.sockets"):
        for error in (OperationalError(), redis.ConnectionError(), OSError(errno.ENOSPC, "")):
            fail(error, name)
    report()
    assert subjects(mails) == [
        "The database cannot be used",
        "Redis cannot be reached",
        "The disk is full, or nearly so",
    ]


def test_a_bad_request_or_a_probe_is_no_trouble(owner, client, report, caplog):
    assert client.get("/", headers={"host": "other.example"}).status_code == 400
    assert client.get("/healthz").status_code == 503
    assert "ERROR" in caplog.text
    report()
    assert journal.recent() == []


def test_the_address_for_contact_comes_before_the_superusers(owner, mails, settings):
    tell("One")
    settings.OPERATOR = {**settings.OPERATOR, "email": "env@example.com"}
    tell("Two")
    SiteSettings.objects.create(operator_email="page@example.com")
    tell("Three")
    assert [mail["To"] for mail in mails] == [owner.email, "env@example.com", "page@example.com"]


def test_it_is_mailed_while_the_database_is_away(owner, mails):
    def refuse(*args):
        raise OperationalError

    tasks.keep_watch()
    with connection.execute_wrapper(refuse):
        tell("Database")
    assert [mail["To"] for mail in mails] == [owner.email]


@pytest.mark.parametrize("fault", ["unwritable", "torn"])
def test_it_is_mailed_once_whatever_became_of_the_journal(owner, mails, tmp_path, fault):
    if fault == "torn":
        (tmp_path / "trouble.json").write_bytes(b'{"troubles": {"\xff')
    else:
        (tmp_path / "trouble.json").mkdir()
    for _ in range(3):
        tell("Disk")
        cache.delete("trouble:Disk")
    assert subjects(mails) == ["Disk"]


def test_another_machine_does_not_mail_it_again(owner, mails, settings, tmp_path_factory):
    tell("Bug")
    settings.DATA_DIR = tmp_path_factory.mktemp("other")
    tell("Bug")
    assert len(mails) == 1


def test_a_storm_is_gathered_and_hides_no_failed_backup(owner, mails, time_machine, tmp_path):
    for number in range(100):
        tell(f"Bug{number}", advice="Mend the backup." if number == 20 else "")
        time_machine.shift(1)
    assert len(mails) == actions.MAILS_IN_AN_HOUR
    time_machine.shift(timedelta(hours=1))
    tasks.keep_watch()
    [digest] = mails[actions.MAILS_IN_AN_HOUR :]
    assert "Mend the backup." in digest.get_content()
    assert (tmp_path / "trouble.json").stat().st_size == journal.SIZE


def test_stuck_mail_goes_to_the_inbox_and_is_mailed_later(
    owner, mails, mail_server, report, time_machine
):
    mail_server.refusal = "451 Over quota"
    OutgoingEmail.objects.create(address="ipek@example.com", subject="S3CRET", body="S3CRET")
    for minutes, notices in ((29, 0), (2, 0), (5, 1), (5, 1)):
        time_machine.shift(timedelta(minutes=minutes))
        tasks.keep_watch()
        report()
        assert owner.notices.count() == notices
    mail_server.refusal = None
    time_machine.shift(timedelta(minutes=5))
    tasks.keep_watch()
    assert subjects(mails) == ["Mail to members is stuck"]


@pytest.mark.parametrize("missing", ["mail", "address"])
def test_where_nobody_can_be_mailed_the_site_shows_it(
    owner, mails, client, settings, missing, time_machine
):
    settings.SENDS_MAIL = missing != "mail"
    if missing == "address":
        Member.objects.update(email="")
    tell("Backup", "Mend it.")
    time_machine.shift(timedelta(minutes=5))
    tasks.keep_watch()
    client.force_login(owner)
    page = words(client.get(owner.notices.get().url, headers={"accept-language": "en"}))
    assert all(each in page for each in ("Mend it.", "Not mailed", "Nobody is mailed"))
    assert mails == []


def test_a_disk_is_told_of_before_it_is_full(owner, mails, report, monkeypatch):
    Member.objects.update(language="tr")
    for free, told in ((2**30, []), (2**30 - 1, ["Disk doldu ya da dolmak üzere"])):
        leave_free(monkeypatch, free)
        tasks.keep_watch()
        report()
        assert subjects(mails) == told


def test_a_failed_audit_is_mailed(owner, mails, report):
    Account.objects.filter(member=owner).update(balance=F("balance") + 1)
    with pytest.raises(CommandError):
        call_command("audit")
    report()
    assert subjects(mails) == ["The audit of the gold failed"]


def test_whoever_logs_neither_waits_for_the_report_nor_fails_with_it(monkeypatch):
    begun, may_go_on, rounds = threading.Event(), threading.Event(), []

    def hang_and_fail(seen):
        rounds.append(sum(seen.values()))
        begun.set()
        may_go_on.wait()
        raise RuntimeError

    handler = TroubleHandler()
    monkeypatch.setattr(actions, "report", hang_and_fail)
    monkeypatch.setattr("game.trouble.handler.BETWEEN_ROUNDS", 0)
    monkeypatch.setattr(logging.getLogger("game"), "handlers", [handler])
    logger.error("First")
    begun.wait()
    thread = handler._thread
    for _ in range(100):
        logger.error("Again")
    may_go_on.set()
    thread.join()
    assert rounds == [1, 100]
