"""The outside accounts that members may log in with, as allauth wants them described."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

GOOGLE = "https://accounts.google.com"
APPLE = "https://appleid.apple.com"

Providers = dict[str, dict[str, Any]]


def configured(env: environ.Env) -> Providers:
    """None is asked for more than the address."""
    openid, apple = [], []
    if given := _all_or_none(env, "GOOGLE", "CLIENT_ID", "SECRET"):
        openid.append(_openid_app("google", "Google", GOOGLE, *given))
    if given := _all_or_none(env, "OPENID", "NAME", "URL", "CLIENT_ID", "SECRET"):
        if not given[1].startswith(("https://", "http://127.0.0.1:", "http://localhost:")):
            raise ImproperlyConfigured("BATAK_OPENID_URL must start with https://.")
        openid.append(_openid_app("openid", *given))
    if given := _all_or_none(env, "APPLE", "CLIENT_ID", "TEAM_ID", "KEY_ID", "KEY_FILE"):
        apple.append(_apple_app(*given))
    return {"openid_connect": {"APPS": openid}, "apple": {"APPS": apple}}


def origins(providers: Providers) -> list[str]:
    apps = (app for provider in providers.values() for app in provider["APPS"])
    urls = (urlsplit(app["settings"]["server_url"]) for app in apps)
    return [f"{url.scheme}://{url.netloc}" for url in urls]


def _all_or_none(env: environ.Env, provider: str, *parts: str) -> list[str]:
    names = [f"BATAK_{provider}_{part}" for part in parts]
    given = {name: env.str(name, default="").strip() for name in names}
    missing = [name for name in names if not given[name]]
    if missing and missing != names:
        raise ImproperlyConfigured(f"Logging in with this provider needs {', '.join(missing)} too.")
    return [] if missing else list(given.values())


def _openid_app(key: str, name: str, url: str, client_id: str, secret: str) -> dict[str, Any]:
    return {
        "provider_id": key,
        "name": name,
        "client_id": client_id,
        "secret": secret,
        "settings": {
            "server_url": url.rstrip("/"),
            "scope": ["openid", "email"],
            "oauth_pkce_enabled": True,
        },
    }


def _apple_app(client_id: str, team_id: str, key_id: str, key_file: str) -> dict[str, Any]:
    try:
        key = Path(key_file).read_text()
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"BATAK_APPLE_KEY_FILE cannot be read: {error}") from None
    return {
        "client_id": client_id,
        "key": team_id,
        "secret": key_id,
        "settings": {"server_url": APPLE, "scope": ["email"], "certificate_key": key},
    }
