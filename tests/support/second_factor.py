"""An authenticator app, by RFC 6238."""

import base64
import hmac
import re
import time

from tests.support.accounts import PASSWORD


def code_of(secret):
    digest = hmac.digest(base64.b32decode(secret), int(time.time() // 30).to_bytes(8), "sha1")
    number = int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF
    return f"{number % 10**6:06}"


def set_up_app(client):
    """Gives the app's key and the recovery codes."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'class="secret">(\w+)', client.get("/accounts/2fa/totp/activate/").text)[1]
    page = client.post("/accounts/2fa/totp/activate/", {"code": code_of(secret)}, follow=True)
    return secret, re.findall(r"<code>(\d+)</code>", page.text)
