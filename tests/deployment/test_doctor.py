"""`doctor` against a real site behind Caddy, and a real mail server, both over TLS."""

import json
import shutil
import ssl
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.utils import translation

from batak_site.doctor import address
from tests.bench.waiting import free_port, listens, wait_for
from tests.support.commands import manage

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed.")

PUBLIC = {
    "ALLOWED_HOSTS": "batak.example,127.0.0.1,localhost",
    "BATAK_HTTPS": "on",
    "BATAK_PROXIES": "127.0.0.1",
    "BATAK_OPERATOR_NAME": "Kulüp",
    "BATAK_OPERATOR_EMAIL": "kulup@batak.example",
}


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    made = trustme.CA()
    made.file = str(tmp_path_factory.mktemp("authority") / "root.pem")
    made.cert_pem.write_to_path(made.file)
    return made


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(1, services=False, **PUBLIC)


@pytest.fixture(scope="module")
def proxies(site, authority, tmp_path_factory):
    """One good address, and one for each mistake."""
    folder, now = tmp_path_factory.mktemp("caddy"), datetime.now(UTC)
    passing = f"reverse_proxy 127.0.0.1:{site.ports[0]}"
    routes = {
        "good": passing,
        "ending": passing,
        "no_sockets": f"respond /inbox/socket/ 400\n{passing}",
        "no_scheme": f"{passing} {{\nheader_up -X-Forwarded-Proto\n}}",
        "no_site": f"reverse_proxy 127.0.0.1:{free_port()}",
        "parked": 'respond "For sale"',
    }
    ports = {name: free_port() for name in routes}
    blocks = ["{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}"]
    for name, route in routes.items():
        host = "localhost" if name == "ending" else "127.0.0.1"  # Caddy chooses by the name.
        life = {"not_before": now - timedelta(days=87), "not_after": now + timedelta(days=3)}
        certificate = authority.issue_cert(host, **life if name == "ending" else {})
        certificate.private_key_and_cert_chain_pem.write_to_path(pem := folder / f"{name}.pem")
        blocks.append(f"https://{host}:{ports[name]} {{\ntls {pem} {pem}\n{route}\n}}")
        ports[name] = (host, ports[name])
    (folder / "Caddyfile").write_text("\n".join(blocks))
    home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    command = [shutil.which("caddy"), "run"]
    with subprocess.Popen(command, cwd=folder, env=home, stderr=subprocess.DEVNULL) as caddy:
        try:
            wait_for(lambda: all(listens(port) for _, port in ports.values()), "Caddy")
            yield {name: f"https://{host}:{port}" for name, (host, port) in ports.items()}
        finally:
            caddy.kill()


@pytest.fixture(scope="module")
def mail_server(authority):
    received, port = [], free_port()

    async def keep(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    server = Controller(
        SimpleNamespace(handle_DATA=keep),
        hostname="127.0.0.1",
        port=port,
        tls_context=tls,
        auth_required=True,
        authenticator=lambda *given: AuthResult(
            success=given[-1].password == b"dogru", handled=False
        ),
    )
    with ExitStack() as running:
        server.start()
        running.callback(server.stop)
        yield SimpleNamespace(received=received, url=f"smtp+tls://masa:{{}}@127.0.0.1:{port}")


@pytest.fixture
def examine(site, authority, settings, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", authority.file)
    settings.SECRET_KEY = site.env["SECRET_KEY"]

    @translation.override("en")
    def problems_at(url):
        return {check: str(found) for check, found in address.examine(url).items() if found}

    return problems_at


def doctor(*arguments, **env):
    run = manage("doctor", "--json", *arguments, **env)
    found = {each["id"]: each["text"] for each in json.loads(run.stdout)["problems"]}
    assert run.returncode == int(bool(found)), run.stderr
    return found


def _add_operator():
    from allauth.mfa.models import Authenticator

    from accounts.models import Member

    Authenticator.objects.create(
        user=Member.objects.create_superuser("Sahip"), type="totp", data={}
    )


def test_a_site_that_is_ready_passes(site, proxies, mail_server, authority, tmp_path):
    env = site.env | {"SSL_CERT_FILE": authority.file, "EMAIL_URL": mail_server.url.format("dogru")}
    assert doctor("--url", proxies["good"], **env).keys() == {"staff_login", "backups"}
    assert mail_server.received.pop().rcpt_tos == ["kulup@batak.example"]
    site.call("tests.deployment.test_doctor._add_operator")
    site.manage("backup", str(tmp_path))
    assert doctor("--url", proxies["good"], **env) == {}


def test_a_wrong_mail_password_is_named_before_there_is_a_site(mail_server, authority, tmp_path):
    env = {"SSL_CERT_FILE": authority.file, "BATAK_DATA_DIR": str(tmp_path / "none")}
    [(check, text)] = doctor("mail", EMAIL_URL=mail_server.url.format("yanlis"), **env).items()
    assert (check, "refuses the password of masa" in text, "yanlis" in text) == (
        "mail",
        True,
        False,
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("mistake", "check", "words"),
    [
        ("no_sockets", "socket", "WebSocket upgrades"),
        ("no_scheme", "address", "BATAK_PROXIES"),
        ("no_site", "address", "does not reach the site"),
        ("parked", "address", "leads to another site"),
    ],
)
def test_each_mistake_of_the_proxy_is_named(examine, proxies, mistake, check, words):
    found = examine(proxies[mistake])
    assert (list(found), words in found[check]) == ([check], True)


def test_a_certificate_that_ends_soon_or_is_not_trusted_is_named(examine, proxies, monkeypatch):
    assert "ends on" in examine(proxies["ending"])["certificate"]
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "Browsers will refuse" in examine(proxies["good"])["certificate"]


def test_a_closed_port_and_another_batak_are_named(examine, proxies, settings):
    assert "Nothing answers" in examine(f"https://127.0.0.1:{free_port()}")["address"]
    settings.SECRET_KEY = "of another site"
    assert "leads to another site" in examine(proxies["good"])["address"]
