"""A secret key for a site that was given none."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

HOW_TO_MAKE_ONE = "This makes one: openssl rand -hex 32"


def stored_key(directory: Path) -> str:
    """The key kept in `directory`, made on first use and readable by its owner alone."""
    path = directory / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Of several processes that start at once, one links its key and all read that one.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
