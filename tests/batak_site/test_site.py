import socket

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string


def test_health_follows_the_sweep(client, clock):
    assert client.get("/healthz").status_code == 200
    clock.jump(10)
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (
        503,
        {"database": True, "redis": True, "sweep": False},
    )


def test_a_port_in_use_stops_the_start_with_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Cannot listen on 127.0.0.1:{port}"):
            call_command("serve", port=port)


@pytest.mark.django_db
def test_turkish_is_the_default_and_a_chosen_language_is_kept(client):
    assert "Üye ol" in client.get("/").text
    assert "Üye ol" in client.get("/", headers={"accept-language": "de"}).text
    assert "Sign up" in client.get("/", headers={"accept-language": "en-GB"}).text
    client.post("/language/", {"language": "tr"})
    assert "Üye ol" in client.get("/", headers={"accept-language": "en-GB"}).text


@pytest.mark.parametrize("page", ["400", "403_csrf", "404", "429", "500"])
def test_error_pages_need_no_request(page):
    assert "Ana sayfaya git" in render_to_string(f"{page}.html")
