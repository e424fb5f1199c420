"""An OpenID provider on loopback. Whoever is `at_the_keyboard` is logged in there, and agrees."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, SECRET = "batak", "çay-simit"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.at_the_keyboard = None  # Nobody: the login is refused.
        self.grants, self.tokens = {}, {}
        self.env = {
            "BATAK_OPENID_NAME": "Kimlik",
            "BATAK_OPENID_URL": self.url,
            "BATAK_OPENID_CLIENT_ID": CLIENT_ID,
            "BATAK_OPENID_SECRET": SECRET,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def seat(self, email, *, verified=True, sub="1001"):
        claims = {"email": email, "email_verified": verified, "name": "Gerçek Ad"}
        self.at_the_keyboard = {"sub": sub, **claims}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, provider = urlsplit(self.path), self.server
        if url.path == "/authorize":
            self._authorize(dict(parse_qsl(url.query)))
        elif url.path == "/userinfo":
            self._answer(provider.tokens[self.headers["Authorization"].removeprefix("Bearer ")])
        elif url.path == "/keys":
            key = jwt.algorithms.ECAlgorithm.to_jwk(provider.key.public_key(), as_dict=True)
            self._answer({"keys": [{**key, "kid": "1"}]})
        else:
            paths = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
            paths |= {"userinfo_endpoint": "userinfo", "jwks_uri": "keys"}
            urls = {name: f"{provider.url}/{path}" for name, path in paths.items()}
            self._answer({"issuer": provider.url, **urls})

    def _authorize(self, asked):
        answer = {"error": "access_denied"}
        if self.server.at_the_keyboard:
            answer = {"code": secrets.token_hex()}
            self.server.grants[answer["code"]] = (
                self.server.at_the_keyboard,
                asked["code_challenge"],
            )
        query = urlencode({**answer, "state": asked["state"]})
        self.send_response(302)
        self.send_header("Location", f"{asked['redirect_uri']}?{query}")
        self.end_headers()

    def do_POST(self):
        provider = self.server
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        claims, challenge = provider.grants.pop(sent["code"], (None, None))
        digest = hashlib.sha256(sent["code_verifier"].encode()).digest()
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        if (sent["client_secret"], proof) != (SECRET, challenge):
            self._answer({"error": "invalid_grant"}, 400)
            return
        provider.tokens[token := secrets.token_hex()] = claims
        now = int(time.time())
        signed = {**claims, "iss": provider.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        identity = jwt.encode(signed, provider.key, "ES256", {"kid": "1"})
        self._answer({"access_token": token, "token_type": "Bearer", "id_token": identity})

    def _answer(self, document, status=200):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())

    def log_message(self, *args):
        pass
