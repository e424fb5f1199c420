"""All that the site puts in Redis is sealed: without SECRET_KEY it cannot be read, made or changed.

Fernet would do too, but takes many times as long for each move.
"""

import os
import time
from functools import lru_cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.crypto import salted_hmac

# Random nonces are safe for 2³² messages under one key, so each day has its own.
_SECONDS_FOR_A_KEY = 24 * 60 * 60
_DAY_BYTES = 4
_NONCE_BYTES = 12
_HEAD_BYTES = _DAY_BYTES + _NONCE_BYTES


class BrokenSealError(Exception):
    """It was not sealed with this site's key, or not for this purpose."""


def seal(data: bytes, purpose: str) -> bytes:
    day = int(time.time() // _SECONDS_FOR_A_KEY).to_bytes(_DAY_BYTES)
    nonce = os.urandom(_NONCE_BYTES)
    return day + nonce + _cipher(day).encrypt(nonce, data, purpose.encode())


def unseal(sealed: bytes, purpose: str) -> bytes:
    day, nonce = sealed[:_DAY_BYTES], sealed[_DAY_BYTES:_HEAD_BYTES]
    try:
        return _cipher(day).decrypt(nonce, sealed[_HEAD_BYTES:], purpose.encode())
    except (InvalidTag, ValueError):
        raise BrokenSealError(f"Redis held a {purpose} that SECRET_KEY did not seal") from None


@lru_cache(maxsize=8)
def _cipher(day: bytes) -> AESGCM:
    return AESGCM(salted_hmac(__name__, day, algorithm="sha256").digest())
