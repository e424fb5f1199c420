from ipaddress import ip_network

import pytest
from asgiref.sync import async_to_sync

from batak_site.origins import BehindProxies, SameOriginOnly


def passed_on(middleware, peer, **headers):
    """The scope that the application gets, or None."""
    seen = []
    events = [{"type": "websocket.disconnect", "code": 1000}]

    async def application(scope, receive, send):
        seen.append(scope)

    async def receive():
        return events.pop()

    encoded = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "client": [peer, 1], "scheme": "http", "headers": encoded}
    async_to_sync(middleware(application).__call__)(scope, receive, None)
    return seen[0] if seen else None


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("198.51.100.7", "192.0.2.1", "198.51.100.7", "http"),
        ("127.0.0.1", "192.0.2.1", "127.0.0.1", "http"),
        ("10.0.0.2", "192.0.2.1", "192.0.2.1", "https"),
        ("10.0.0.2", "203.0.113.9, 192.0.2.1", "192.0.2.1", "https"),
        ("10.0.0.2", "203.0.113.9, 192.0.2.1, 10.0.0.3", "192.0.2.1", "https"),
        ("::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1", "https"),
        ("10.0.0.2", "192.0.2.1, nonsense", "10.0.0.2", "https"),
        ("10.0.0.2", "", "10.0.0.2", "https"),
    ],
)
def test_only_a_listed_proxy_is_believed(settings, peer, forwarded, client, scheme):
    settings.PROXIES = [ip_network("10.0.0.0/24")]
    scope = passed_on(BehindProxies, peer, x_forwarded_for=forwarded, x_forwarded_proto="https")
    assert (scope["client"][0], scope["scheme"]) == (client, scheme)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("origin", "admitted"),
    [("https://batak.test", True), ("http://batak.test", False), ("https://batak.test:8", False)],
)
def test_over_https_a_socket_needs_the_same_scheme_host_and_port(settings, origin, admitted):
    settings.HTTPS = True
    scope = passed_on(SameOriginOnly, "192.0.2.1", host="batak.test", origin=origin)
    assert (scope is not None) == admitted
