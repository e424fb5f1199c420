"""When newcomers arrive faster than usual, each one's browser first does a second of work (ALTCHA).

The form is answered with a page that holds its fields, does the work and sends them again. So no
other page loads anything for this, and a page that was opened before the rush still works.
"""

import secrets
import time
from functools import wraps
from http import HTTPStatus
from typing import Any

import altcha
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from accounts.rate_limits import MINUTE, RateLimit, View, by_address

USUAL_FROM_AN_ADDRESS = RateLimit("arrivals_from", 30, 5 * MINUTE)
USUAL_IN_ALL = RateLimit("arrivals", 120, 5 * MINUTE)

FIELD = "altcha"
# The browser derives keys until it finds the one that we drew, so its worst case is known.
ROUNDS, MOST_TRIES = 5_000, 500
LASTS = 10 * MINUTE


def asked_in_a_rush(view: View) -> View:
    """For a view whose POST makes a member."""

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and is_owed(request):
            return ask(request)
        return view(request, **kwargs)

    return admit


def is_owed(request: HttpRequest) -> bool:
    """Counts one arrival, or spends the solution that it brings."""
    if not settings.HTTPS:  # Browsers offer WebCrypto only to secure pages.
        return False
    if _spend(request.POST.get(FIELD, "")):
        return False
    # The address first, so that one address cannot use up what is everybody's.
    return not (USUAL_FROM_AN_ADDRESS.take(by_address(request)) and USUAL_IN_ALL.take("site"))


def ask(request: HttpRequest) -> HttpResponse:
    challenge = altcha.create_challenge(
        "PBKDF2/SHA-256",
        ROUNDS,
        counter=secrets.randbelow(MOST_TRIES),
        expires_at=int(time.time()) + LASTS,
        hmac_secret=_secret("challenge"),
        hmac_key_secret=_secret("key"),
    )
    context = {
        "challenge": challenge.to_dict(),
        "fields": [(name, values) for name, values in request.POST.lists() if name != FIELD],
        "has_failed": FIELD in request.POST,
    }
    status = HTTPStatus.TOO_MANY_REQUESTS
    response = render(request, "proof_of_work.html", context, status=status)
    add_never_cache_headers(response)  # One of the fields may be a password.
    return response


def _spend(solution: str) -> bool:
    result = altcha.verify_solution(solution, _secret("challenge"), hmac_key_secret=_secret("key"))
    if not result.verified:
        return False
    nonce = altcha.Payload.from_base64(solution).challenge.parameters.nonce
    return cache.add(f"solved:{nonce}", True, LASTS)


def _secret(use: str) -> str:
    return salted_hmac(__name__, use, algorithm="sha256").hexdigest()
