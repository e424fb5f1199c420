"""Against a real mail server, on a free port of this machine."""

import email
import email.policy
import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
import trustme
from aiosmtpd.controller import Controller
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.actions import mail
from accounts.models import Letter, Member
from batak_site.bench.waiting import free_port
from tests.support.accounts import ask_for_reset, sign_up
from tests.support.broker import watching_tasks

pytestmark = pytest.mark.django_db


class Mailbox:
    def __init__(self):
        self.received = []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"


@pytest.fixture
def start_server(settings, with_mail, tmp_path, monkeypatch):
    """The site is set to use it, and until it is started it is down."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    kinds = {
        None: {},
        "EMAIL_USE_TLS": {"tls_context": tls, "require_starttls": True},
        "EMAIL_USE_SSL": {"ssl_context": tls},
    }

    def start(kind=None):
        if kind:
            setattr(settings, kind, True)
        address = {"hostname": "127.0.0.1", "port": settings.EMAIL_PORT}
        server = Controller(Mailbox(), **address, ready_timeout=60, **kinds[kind])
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
    assert not Letter.objects.exists()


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
    for _ in range(mail.MOST_TRIES):
        assert Letter.objects.exists()
        tasks.send_mail()
        time_machine.move_to(timezone.now() + timedelta(hours=9))
    assert not Letter.objects.exists()
    assert "was given up" in caplog.text


def test_a_refused_address_holds_up_no_other_and_stays_out_of_the_log(start_server, caplog):
    received = start_server()
    sign_up(Client(), "Ece", "nobody@example.com")
    sign_up(Client())
    tasks.send_mail()
    assert [message["To"] for message in received] == ["ipek@example.com"]
    assert not Letter.objects.exists()
    assert "no such address" in caplog.text
    assert "nobody@" not in caplog.text
