import json
import os
import stat
import subprocess
import sys

from batak_site.data_folder import stored_key
from tests.support.site import ROOT

SHOW = """
import json
from batak_site import settings as s
print(json.dumps([s.DEBUG, s.EMAIL_BACKEND.split(".")[-2], s.ACCOUNT_EMAIL_VERIFICATION]))
"""


def settings_with(**env):
    output = subprocess.check_output([sys.executable, "-c", SHOW], cwd=ROOT, env=os.environ | env)
    return json.loads(output)


def test_confirmation_is_required_only_where_mail_is_set_up():
    assert settings_with(EMAIL_URL="", BATAK_DEBUG="") == [False, "console", "optional"]
    assert settings_with(EMAIL_URL="smtp://localhost")[1:] == ["smtp", "mandatory"]


def test_the_generated_key_is_kept_and_private(tmp_path):
    key = stored_key(tmp_path)
    assert len(key) >= 50
    assert stored_key(tmp_path) == key
    [file] = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
