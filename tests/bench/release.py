"""The last release's code, to be measured beside today's."""

import io
import subprocess
import tarfile
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings

RELEASE = "a8f9310"


def checkout() -> Path:
    """It is kept, since the expert's compiled search belongs to its source's place."""
    root: Path = settings.CACHE_DIR / RELEASE
    if not root.exists():
        packed = subprocess.check_output(["git", "archive", RELEASE], cwd=settings.BASE_DIR)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(root, filter="data")
        for path in root.glob("batak_site/locale/**/*.po"):
            with path.open("rb") as source, path.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(source))
    return root
