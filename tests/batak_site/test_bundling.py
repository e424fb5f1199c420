from graphlib import CycleError

import pytest
from django.templatetags.static import static

from batak_site.bundling import joined_script


def test_the_table_is_one_script_and_one_stylesheet(client):
    script, styles = (
        b"".join(client.get(static(f"game/{path}"))).decode()
        for path in ("table/main.js", "css/table-page.css")
    )
    assert ("class Session" in script, "\nimport {" in script) == (True, False)
    assert 'new URL("parts/art.js", import.meta.url)' in script
    assert (".felt {" in styles, "@import" in styles) == (True, False)


@pytest.mark.parametrize(
    ("other", "error", "message"),
    [
        ("export let count = 0;\n", ValueError, "a/b.js cannot be joined.*export let"),
        ('import * as all from "./c.js";\n', ValueError, "a/b.js cannot be joined"),
        ('import { x } from "./main.js";\n', CycleError, "cycle"),
    ],
)
def test_what_would_run_differently_once_joined_is_refused(other, error, message):
    sources = {"a/main.js": 'import { count } from "./b.js";\n', "a/b.js": other}
    with pytest.raises(error, match=message):
        joined_script("a/main.js", sources.get)
