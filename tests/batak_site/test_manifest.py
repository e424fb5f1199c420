import struct
from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_icons_are_small_and_of_the_sizes_that_the_manifest_claims(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {(icon["sizes"], icon["purpose"]) for icon in icons} == {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }
    for icon in icons:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert "{}x{}".format(*struct.unpack_from(">II", png, offset=16)) == icon["sizes"]
        assert len(png) < 20_000
