import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

import batak_site.settings

PUBLIC = {"DATABASE_URL": "postgres://db/batak", "SECRET_KEY": "key"}


@pytest.fixture
def settings_with(monkeypatch):
    def read(**env):
        for name, value in {"DEFAULT_FROM_EMAIL": "", **env}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(batak_site.settings.__file__)

    return read


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("smtps://mail.example:465", "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example:465", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example:2465", "EMAIL_USE_SSL"),
        ("smtps://mail.example:587", "EMAIL_USE_TLS"),
        ("smtp+tls://mail.example:587", "EMAIL_USE_TLS"),
    ],
)
def test_port_465_gets_implicit_tls(settings_with, url, kind):
    read = settings_with(EMAIL_URL=url)
    assert [name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if read.get(name)] == [kind]


@pytest.mark.parametrize(
    ("login", "sender"),
    [("", "batak@batak.example"), ("masa%40mail.example:secret@", "masa@mail.example")],
)
def test_a_public_site_sends_under_a_real_domain(settings_with, login, sender):
    hosts = "127.0.0.1,www.batak.example"
    read = settings_with(EMAIL_URL=f"smtp://{login}mail.example", ALLOWED_HOSTS=hosts, **PUBLIC)
    assert read["DEFAULT_FROM_EMAIL"] == sender


def test_a_public_site_without_a_domain_must_name_its_sender(settings_with):
    with pytest.raises(ImproperlyConfigured, match="DEFAULT_FROM_EMAIL"):
        settings_with(EMAIL_URL="smtp://mail.example", ALLOWED_HOSTS="*", **PUBLIC)
