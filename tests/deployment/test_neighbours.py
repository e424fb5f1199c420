"""The site beside a real Caddy, PgBouncer and Redis with TLS, each on a free port of loopback."""

import http.client
import json
import os
import random
import socket
import subprocess
import threading
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
import trustme

from tests.bench.servers import find, missing_programs, throwaway_servers
from tests.bench.waiting import free_port, listens, wait_for
from tests.support.client import play_one_move, start_match
from tests.support.commands import manage
from tests.support.site import ROOT, Site


@contextmanager
def serving(port, program, *arguments, **options):
    if not find(program):
        pytest.skip(f"{program} is not installed.")
    with subprocess.Popen([find(program), *arguments], **options) as server:
        try:
            wait_for(lambda: listens(port), program)
            yield
        finally:
            server.kill()


def shell(script, **env):
    done = manage("shell", "--verbosity=0", "--command", script, **env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


# Caddy


class Upstream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.end_headers()

    def do_POST(self):
        self.rfile.read()


def test_a_form_that_is_cut_off_does_not_make_the_proxy_shun_the_site(tmp_path):
    # Without its patience, the proxy answers 503 where it would have held the next visitor.
    shipped = (ROOT / "deploy/Caddyfile").read_text().replace("lb_try_duration 10s", "")
    (tmp_path / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + shipped)
    port, site = free_port(), ThreadingHTTPServer(("127.0.0.1", 0), Upstream)
    env = {
        "BATAK_DOMAIN": f"http://127.0.0.1:{port}",
        "BATAK_UPSTREAM": f"127.0.0.1:{site.server_port}",
        "HOME": str(tmp_path),
    }
    threading.Thread(target=site.serve_forever, daemon=True).start()
    with ExitStack() as running:
        running.enter_context(site)
        running.callback(site.shutdown)
        running.enter_context(serving(port, "caddy", "run", cwd=tmp_path, env=env))
        # Broken off within a chunk, since a closed connection does not always count as a failure.
        with socket.create_connection(("127.0.0.1", port)) as phone:
            phone.sendall(b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n")
            phone.sendall(b"\r\n5\r\nname=\r\ncut\r\n")
            assert phone.recv(100).startswith(b"HTTP/1.1 ")
        visitor = running.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port)))
        visitor.request("GET", "/")
        assert visitor.getresponse().status == 204


# PgBouncer

THROUGH_THE_POOLER = """
import json
from django.db import connection, transaction
from accounts.models import FilteredWord

words = sum(1 for _ in FilteredWord.objects.iterator(chunk_size=10))
with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute(
        "SELECT current_setting('lock_timeout'), "
        "current_setting('idle_in_transaction_session_timeout')"
    )
    print(json.dumps([words == FilteredWord.objects.count() > 10, *cursor.fetchone()]))
"""


@pytest.fixture(scope="module")
def servers():
    if missing := missing_programs():
        pytest.skip(f"Not installed: {missing}.")
    with throwaway_servers() as running:
        yield running


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_the_site_runs_behind_pgbouncer(servers, tmp_path, mode):
    port, direct = free_port(), urlsplit(servers.postgresql.url)
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={direct.port} user=batak\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\n"
        # So that nothing can work by the luck of meeting its earlier session.
        f"server_reset_query_always = 1\n{'user = nobody' if os.geteuid() == 0 else ''}\n"
    )
    env = {"DATABASE_URL": f"postgres://batak@127.0.0.1:{port}/postgres"}
    with serving(port, "pgbouncer", "--quiet", tmp_path / "pgbouncer.ini"):
        with Site(tmp_path, 5, None, **env) as site, ExitStack() as stack:
            _, tabs = start_match([site.visitor() for _ in range(4)], stack, stake=100)
            rng = random.Random(0)
            for _ in range(5):
                play_one_move(tabs, rng)
            assert not any(tab.refusals for tab in tabs)
        assert shell(THROUGH_THE_POOLER, **env) == [True, "15s", "10s"]
        done = manage("backup", tmp_path / "site.zip", **env)
    assert done.returncode == (mode == "transaction"), done.stderr
    assert ("address of PostgreSQL itself" in done.stderr) == (mode == "transaction")


# Redis with TLS

EVERY_CLIENT = """
import asyncio, json
from django.conf import settings
from django.core.cache.backends.redis import RedisCache
from batak_site.celery import app
from game.sockets.broadcast import get_broadcast

cache, broadcast = settings.CACHES["default"], get_broadcast()
clients = {
    "tasks": lambda: app.connection().connect(),
    "cache": lambda: RedisCache(cache["LOCATION"], cache).get("key"),
    "publisher": broadcast.probe,
    "sockets": lambda: asyncio.run(broadcast.subscriber.ping()),
}
outcomes = {}
for name, connect in clients.items():
    try:
        connect()
        outcomes[name] = "connected"
    except Exception as error:
        outcomes[name] = "refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error)
print(json.dumps(outcomes))
"""


@pytest.mark.parametrize(
    ("issued_to", "trusted_by", "outcome"),
    [
        ("127.0.0.1", "nobody", "refused"),
        ("another.example", "the system", "refused"),
        ("127.0.0.1", "the system", "connected"),
        ("127.0.0.1", "the URL", "connected"),
    ],
)
def test_every_client_of_redis_checks_its_certificate(tmp_path, issued_to, trusted_by, outcome):
    authority, port = trustme.CA(), free_port()
    ours, theirs = tmp_path / "authority.pem", tmp_path / "server.pem"
    authority.cert_pem.write_to_path(ours)
    authority.issue_cert(issued_to).private_key_and_cert_chain_pem.write_to_path(theirs)
    env = {"REDIS_URL": f"rediss://127.0.0.1:{port}/0"}
    if trusted_by == "the system":
        env["SSL_CERT_FILE"] = str(ours)
    elif trusted_by == "the URL":
        env["REDIS_URL"] += f"?ssl_ca_certs={ours}"
    options = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", ""]
    options += ["--tls-cert-file", theirs, "--tls-key-file", theirs, "--tls-auth-clients", "no"]
    with serving(port, "redis-server", *options, cwd=tmp_path):
        outcomes = shell(EVERY_CLIENT, **env)
    assert outcomes == dict.fromkeys(("tasks", "cache", "publisher", "sockets"), outcome)
