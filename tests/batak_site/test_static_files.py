import gzip
from pathlib import Path

import pytest
import rjsmin
from django.contrib.staticfiles import finders

from batak_site import static_files

LARGE_FILE = "admin/js/vendor/jquery/jquery.js"  # It is read in several chunks.
ADDRESS = f"/static/0123456789/{LARGE_FILE}"
GZIP = {"accept-encoding": "gzip, br"}


def test_a_static_file_is_served_compressed(client):
    response = client.get(ADDRESS, headers=GZIP)
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
    assert response["Content-Type"].startswith("text/javascript")
    source = Path(finders.find(LARGE_FILE)).read_bytes()
    assert gzip.decompress(b"".join(response)) == rjsmin.jsmin(source)

    again = client.get(ADDRESS, headers=GZIP | {"if-none-match": response["ETag"]})
    assert again.status_code == 304


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "headers", "encoding"),
    [
        ("/translations.js", GZIP, "gzip"),
        ("/accounts/login/", GZIP, None),
        (ADDRESS, {}, None),
    ],
)
def test_only_files_without_secrets_are_compressed(client, path, headers, encoding):
    response = client.get(path, headers=headers)
    assert (response.status_code, response.get("Content-Encoding")) == (200, encoding)


def test_files_are_collected_again_only_when_they_have_changed(settings, tmp_path):
    sources, settings.STATIC_ROOT = tmp_path / "sources", tmp_path / "static"
    sources.mkdir()
    settings.STATICFILES_DIRS = [sources]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    finders.get_finder.cache_clear()

    def collected():
        static_files.collect()
        return {path.name: path.read_text() for path in settings.STATIC_ROOT.iterdir()}

    (sources / "a.js").write_text("1")
    (sources / "b.js").write_text("1")
    assert collected() == {"a.js": "1", "b.js": "1"}
    (settings.STATIC_ROOT / "mark").touch()
    assert "mark" in collected()
    (sources / "a.js").write_text("2")
    (sources / "b.js").unlink()
    assert collected() == {"a.js": "2"}
