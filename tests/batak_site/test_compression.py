import zlib
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from batak_site.compression import without_jsdoc

LARGE_FILE = "django_htmx/htmx-2.min.js"  # It is read in several chunks.
GZIP = {"accept-encoding": "gzip, br"}


def test_a_static_file_is_one_gzip_stream(client):
    """A browser stops reading at the end of the first."""
    response = client.get(f"/static/{LARGE_FILE}", headers=GZIP)
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
    assert response["Content-Type"].startswith("text/javascript")
    first_stream = zlib.decompressobj(wbits=31).decompress(response.content)
    assert first_stream == Path(finders.find(LARGE_FILE)).read_bytes()

    again = client.get(f"/static/{LARGE_FILE}", headers=GZIP | {"if-none-match": response["ETag"]})
    assert again.status_code == 304


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "headers", "encoding"),
    [
        ("/translations.js", GZIP, "gzip"),
        ("/accounts/login/", GZIP, None),
        (f"/static/{LARGE_FILE}", {}, None),
        (f"/static/{LARGE_FILE}", GZIP | {"range": "bytes=0-9"}, None),
    ],
)
def test_only_whole_files_without_secrets_are_compressed(client, path, headers, encoding):
    response = client.get(path, headers=headers)
    assert response.status_code in (200, 206)
    assert response.get("Content-Encoding") == encoding


def test_a_script_loses_its_jsdoc_but_no_code_and_no_line():
    script = b"/**\n * @param {a} b\n */\n  /** @type {c} */ (d).e();\nf();\n  /** g */\nh();\n"
    assert without_jsdoc(script) == b"\n\n\n  /** @type {c} */ (d).e();\nf();\n\nh();\n"
