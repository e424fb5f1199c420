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


@pytest.mark.parametrize("url", ["", "consolemail://"])
@pytest.mark.parametrize(
    ("hosts", "backend", "confirming"),
    [
        ("", "console", "optional"),
        ("localhost, 127.0.0.1", "console", "optional"),
        ("localhost,my-laptop.local", "dummy", "none"),
        ("*", "dummy", "none"),
    ],
)
def test_only_a_site_on_loopback_prints_its_mail(settings_with, url, hosts, backend, confirming):
    read = settings_with(EMAIL_URL=url, ALLOWED_HOSTS=hosts, **PUBLIC)
    assert read["EMAIL_BACKEND"] == f"django.core.mail.backends.{backend}.EmailBackend"
    assert read["SENDS_MAIL"] == (backend == "console")
    assert read["ACCOUNT_EMAIL_VERIFICATION"] == confirming


def test_an_address_that_cannot_be_read_is_named_without_its_password(settings_with):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refusal:
        settings_with(EMAIL_URL="smtp://masa:gizli/52@mail.example")
    assert "gizli" not in str(refusal.value)
