"""A push service on loopback. It checks a post's signature, and decrypts it as a browser would."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from concurrent.futures import wait
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from game.push import sending


class Push(NamedTuple):
    message: dict
    headers: dict
    key: str  # the site's, with which it was signed
    claims: dict


class Device:
    def __init__(self, endpoint):
        self.endpoint, self.auth = endpoint, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.pushes = []  # also those that the service then refused
        self.answer = 201, {}
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def titles(self):
        return [push.message["title"] for push in self.pushes]


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.devices = f"http://127.0.0.1:{self.server_port}", {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def new_device(self):
        path = f"/send/{len(self.devices)}"
        self.devices[path] = Device(self.origin + path)
        return self.devices[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        assert len(body) <= 4096
        scheme, _, fields = self.headers["Authorization"].partition(" ")
        assert (scheme, self.headers["Content-Encoding"]) == ("vapid", "aes128gcm")
        vapid = dict(field.split("=", 1) for field in fields.split(","))
        point = urlsafe_b64decode(vapid["k"] + "=")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(vapid["t"], signer, ["ES256"], audience=self.server.origin)
        plain = http_ece.decrypt(body, private_key=device.key, auth_secret=device.auth)
        device.pushes.append(Push(json.loads(plain), dict(self.headers), vapid["k"], claims))

        device.may_answer.wait(60)
        status, headers = device.answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def send_calls():
    """Runs rounds of calls until one posts nothing."""
    sending.send_due()
    while sending.under_way:
        wait(sending.under_way)
        sending.send_due()


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")
