"""BATAK_DATA_DIR. Only what writes there makes it, so a mistyped path leaves nothing behind."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

HOW_TO_MAKE_A_KEY = "This makes one: openssl rand -hex 32"


def make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder: {cause}. BATAK_DATA_DIR names another."
        ) from None


def stored_key(folder: Path) -> str:
    """For a site that was given no secret key: made on first use, and for its owner's eyes."""
    path = folder / "secret_key"
    if not path.exists():
        make(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Of several processes that start at once, one links its key and all read that one.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
