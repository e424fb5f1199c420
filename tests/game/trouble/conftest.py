import email
import email.policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from tests.bench.waiting import free_port


@pytest.fixture
def mail_server():
    """It gives its `refusal`, while it has one."""
    server = SimpleNamespace(port=free_port(), received=[], refusal=None)

    async def handle(smtp, session, envelope):
        if not server.refusal:
            mail = email.message_from_bytes(envelope.content, policy=email.policy.SMTP)
            server.received.append(mail)
        return server.refusal or "250 OK"

    handler = SimpleNamespace(handle_DATA=handle)
    controller = Controller(handler, hostname="127.0.0.1", port=server.port, ready_timeout=60)
    controller.start()
    yield server
    controller.stop()
