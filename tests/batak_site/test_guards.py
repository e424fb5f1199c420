import re
import socket

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.test import Client

from batak_site.asgi import application
from tests.support.site import ROOT
from tests.support.tables import running_table

pytestmark = pytest.mark.django_db


def wrong_password(client, **options):
    fields = {"login": "Oyuncu0", "password": "wrong"}
    return "Çok fazla hatalı giriş" in client.post("/accounts/login/", fields, **options).text


def test_the_policy_allows_nothing_inline_and_no_template_needs_it(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    inline = re.compile(
        r"<script(?![^>]*(\bsrc=|json))|<style|<[^>{]*\s(on[a-z]+|style)=|javascript:"
    )
    assert [
        page for page in ROOT.glob("templates/**/*.html") if inline.search(page.read_text())
    ] == []


def test_a_post_needs_its_csrf_token(new_member):
    client = Client(enforce_csrf_checks=True)
    client.force_login(new_member())
    for path in ("/tables/new/", "/play/quick/", "/wallet/daily/", "/accounts/logout/"):
        assert client.post(path).status_code == 403


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_an_address_has_its_own_limit_whatever_it_claims_to_forward(client, settings, path):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/5m/ip", "login": "2/5m/ip"}
    answers = [client.post(path, headers={"x-forwarded-for": f"192.0.2.{n}"}) for n in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert client.post(path, REMOTE_ADDR="192.0.2.9").status_code == 200


def test_a_made_up_port_buys_no_more_guesses(client, new_member):
    new_member()
    locked = [wrong_password(client, headers={"host": f"localhost:{n}"}) for n in range(1, 7)]
    assert locked == [False] * 5 + [True]


def test_logins_work_and_are_limited_while_redis_is_away(client, new_member, settings):
    new_member()
    with socket.socket() as reserved:  # Bound and not listening, so connections are refused.
        reserved.bind(("127.0.0.1", 0))
        nowhere = f"redis://127.0.0.1:{reserved.getsockname()[1]}/0"
        settings.CACHES = {
            "default": {"BACKEND": "batak_site.cache.RedisOrLocalCache", "LOCATION": nowhere}
        }
        assert [wrong_password(client) for _ in range(6)] == [False] * 5 + [True]


def test_metrics_open_only_with_their_token(client, members, settings):
    def get(token):
        return client.get("/metrics", headers={"authorization": f"Bearer {token}"})

    running_table(members)
    assert get("").status_code == 404
    settings.METRICS_TOKEN = "sesame"
    assert [get(token).status_code for token in ("", "sesam", "ş")] == [404] * 3
    page = get("sesame").text
    assert 'batak_tables{status="playing"} 1.0' in page
    for name in ("batak_sockets", "batak_move_seconds_count", "batak_alarm_late_seconds_count"):
        assert f"\n{name} " in page


@pytest.mark.django_db(transaction=True)
def test_a_client_cannot_choose_where_links_lead():
    """Daphne makes a root path of any request's Daphne-Root-Path header."""
    request = HttpCommunicator(application, "GET", "/", headers=[(b"host", b"localhost")])
    request.scope["root_path"] = "https://elsewhere.example"
    page = async_to_sync(request.get_response)(timeout=30)["body"].decode()
    assert 'href="/accounts/signup/' in page
    assert "elsewhere" not in page
