"""Visitors who come in by the site's own forms."""

import urllib.parse
import urllib.request
from http.cookies import SimpleCookie

from tests.support.client import CSRF_TOKEN, Visitor

PASSWORD = "kupa-kizi-52"


def sign_up(url, name):
    email = f"{name.encode().hex()}@example.com"
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return _enter(url, "/accounts/signup/", name, fields)


def log_in(url, name):
    return _enter(url, "/accounts/login/", name, {"login": name, "password": PASSWORD})


class _StayOnThePage(urllib.request.HTTPErrorProcessor):
    def http_response(self, request, response):
        return response


def _enter(url, path, name, fields):
    data = urllib.parse.urlencode({"csrfmiddlewaretoken": CSRF_TOKEN, **fields}).encode()
    request = urllib.request.Request(url + path, data, {"Cookie": f"csrftoken={CSRF_TOKEN}"})
    with urllib.request.build_opener(_StayOnThePage).open(request) as response:
        assert response.status == 302, response.status
        cookies = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))
    return Visitor(url, name, cookies["sessionid"].value)
