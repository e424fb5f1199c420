"""Against a real mail server, on a free port of this machine."""

import email
import email.policy
import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.actions import mail
from accounts.models import Member, OutgoingEmail, SiteSettings
from accounts.models.site import CACHE_KEY
from tests.bench.waiting import free_port
from tests.support.accounts import ask_for_reset, sign_up
from tests.support.broker import watching_tasks

pytestmark = pytest.mark.django_db


class Mailbox:
    def __init__(self, refusals):
        self.received = []
        self.refusals = refusals  # by command, each given once

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if "MAIL" in self.refusals:
            return self.refusals.pop("MAIL")
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody@"):
            return f"550 <{address}>: No such mailbox"
        if "RCPT" in self.refusals:
            return self.refusals.pop("RCPT")
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            return self.refusals.pop("DATA")
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"


@pytest.fixture
def start_server(settings, with_mail, tmp_path, monkeypatch):
    """The site is set to use it, and until it is started it is down."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    settings.EMAIL_BACKEND = "accounts.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    kinds = {
        None: {},
        "EMAIL_USE_TLS": {"tls_context": tls, "require_starttls": True},
        "EMAIL_USE_SSL": {"ssl_context": tls},
    }

    def start(kind=None, refusals=(), **options):
        if kind:
            setattr(settings, kind, True)
        address = {"hostname": "127.0.0.1", "port": settings.EMAIL_PORT}
        server = Controller(
            Mailbox(dict(refusals)), **address, ready_timeout=60, **kinds[kind], **options
        )
        server.start()
        running.callback(server.stop)
        return server.handler.received

    with ExitStack() as running:
        yield start


@pytest.mark.parametrize("kind", ["EMAIL_USE_TLS", "EMAIL_USE_SSL"])
def test_a_task_that_carries_no_link_sends_the_mail_over_either_kind_of_tls(
    client, start_server, django_capture_on_commit_callbacks, kind
):
    received = start_server(kind)
    with watching_tasks() as sent, django_capture_on_commit_callbacks(execute=True):
        sign_up(client)
    assert not received
    [task] = sent
    assert (task.queue, task.args) == ("celery", ())
    task.run()
    [message] = received
    assert message["To"] == "ipek@example.com"
    assert "İpek" in message.get_content()
    assert not OutgoingEmail.objects.exists()


def test_with_the_server_down_pages_work_and_the_mail_goes_once_it_is_back(
    start_server, time_machine
):
    assert sign_up(Client()).url == "/accounts/confirm-email/"
    assert ask_for_reset(Client(), "ipek@example.com").status_code == 302
    tasks.send_mail()
    received = start_server()
    tasks.send_mail()
    assert not received
    time_machine.move_to(timezone.now() + mail.FIRST_RETRY)
    tasks.send_mail()
    tasks.send_mail()
    assert len(received) == 2
    assert Member.objects.count() == 1


def test_a_mail_is_given_up_in_the_end(start_server, time_machine, caplog):
    sign_up(Client())
    first_try = timezone.now()
    for _ in range(mail.MOST_TRIES):
        due_at = OutgoingEmail.objects.get().due_at
        assert due_at - timezone.now() <= timedelta(hours=1)
        time_machine.move_to(due_at + timedelta(seconds=1))
        tasks.send_mail()
    assert not OutgoingEmail.objects.exists()
    assert timezone.now() - first_try > timedelta(days=1)
    assert "was given up" in caplog.text


def test_a_refused_address_holds_up_no_other_and_stays_out_of_the_log(start_server, caplog):
    received = start_server()
    sign_up(Client(), "Ece", "nobody@example.com")
    sign_up(Client())
    tasks.send_mail()
    assert [message["To"] for message in received] == ["ipek@example.com"]
    assert not OutgoingEmail.objects.exists()
    assert "550 <the recipient>: No such mailbox" in caplog.text
    assert "nobody@" not in caplog.text


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("RCPT", "554 5.7.1 <IPEK@example.com>: Relay access denied"),
        ("RCPT", "553 5.7.1 <batak@localhost>: Sender address rejected: not owned by user"),
        ("RCPT", "550 5.1.1 <batak@localhost>: Sender address rejected: User unknown"),
        ("RCPT", "550 5.4.5 Daily user sending quota exceeded"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "450 4.1.1 <ipek@example.com>: User unknown"),
        ("MAIL", "553 Sender address rejected"),
        ("DATA", "554 Message rejected: ipek@example.com is not verified"),
    ],
)
def test_a_refusal_that_can_be_mended_is_quoted_and_the_mail_goes_later(
    start_server, time_machine, caplog, command, answer
):
    received = start_server(refusals={command: answer})
    sign_up(Client())
    tasks.send_mail()
    [line] = [each.message for each in caplog.records if each.name == mail.logger.name]
    quoted = answer.replace("IPEK", "ipek").replace("ipek@example.com", "the recipient")
    assert line.endswith(f"will be tried again: the mail server answered: {quoted}")
    time_machine.move_to(timezone.now() + mail.FIRST_RETRY)
    tasks.send_mail()
    assert len(received) == 1


@pytest.mark.parametrize("lacking", ["PLAIN", "LOGIN"])
def test_a_password_may_have_turkish_letters_and_a_wrong_one_loses_nothing(
    start_server, settings, time_machine, caplog, lacking
):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"masa", "şifre".encode()), handled=False)

    received = start_server(
        "EMAIL_USE_TLS", authenticator=check, auth_required=True, auth_exclude_mechanism=[lacking]
    )
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "masa", "yanlış"
    sign_up(Client())
    tasks.send_mail()
    assert "will be tried again: the mail server answered: 535" in caplog.text
    settings.EMAIL_HOST_PASSWORD = "şifre"
    time_machine.move_to(timezone.now() + mail.FIRST_RETRY)
    tasks.send_mail()
    assert len(received) == 1


@pytest.mark.parametrize("name", ["Kıraathane", 'Ali, "Veli" <Şen>'])
@pytest.mark.parametrize("given", ["", "Masa"])
def test_a_renamed_site_writes_under_its_name(start_server, settings, name, given):
    received = start_server()
    settings.DEFAULT_FROM_EMAIL = f"{given} <masa@example.org>" if given else "masa@example.org"
    SiteSettings.objects.create(name=name)
    cache.delete(CACHE_KEY)
    sign_up(Client())
    tasks.send_mail()
    [message] = received
    [sender] = message["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (given or name, "masa@example.org")
    assert message["Subject"].strip().startswith(f"{name}: ")
    assert "Batak" not in message["Subject"] + message.get_content()
