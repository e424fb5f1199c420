from concurrent.futures import wait

import pytest
from django.test import Client

from accounts.models import Member
from game.friends import actions as friends
from game.push import sending
from tests.support.push import PushService, send_calls


@pytest.fixture
def service(settings, clock):
    clock.jump(12 * 60 * 60)  # to 15:00 in Istanbul
    with PushService() as service:
        settings.PUSH_SERVICES = [service.origin]
        yield service
        for device in service.devices.values():
            device.may_answer.set()
        wait(sending.under_way)
        sending.under_way.clear()


@pytest.fixture
def subscribe(service):
    """Logs the member in on a new device, in English, and turns its notifications on."""

    def on_a_new_device(member, query=""):
        Member.objects.filter(pk=member.pk, language="").update(language="en")
        device = service.new_device()
        device.browser = Client()
        device.browser.force_login(member)
        url = f"/push/subscribe/{query}"
        assert device.browser.post(url, device.subscription, "application/json").status_code == 200
        return device

    return on_a_new_device


@pytest.fixture
def send(service):
    return send_calls


@pytest.fixture
def pair(new_member):
    """Two friends."""
    one, other = new_member(), new_member()
    friends.ask(one, other)
    friends.accept(other, one)
    return one, other
