"""Installed outside the checkout, with the dependencies borrowed from this environment."""

import random
import re
import subprocess
import sys
import sysconfig
import urllib.request
import venv
import zipfile
from contextlib import ExitStack

import msgspec
import pytest

from game.engine.records.record import Record
from game.engine.records.referee import judge
from tests.bench.waiting import free_port, wait_for
from tests.support.client import finished, play_one_move
from tests.support.commands import bare_environment
from tests.support.site import ROOT
from tests.support.visitors import sign_up

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    options = ("--no-deps", "--no-build-isolation", "--wheel-dir", folder)
    subprocess.run([*PIP, "wheel", *options, ROOT], check=True)
    [wheel] = folder.iterdir()
    return wheel


def test_it_has_every_file_of_the_packages_and_names_every_dependency(wheel):
    folders = ("accounts", "batak_site", "game", "ledger", "templates")
    tracked = subprocess.check_output(["git", "ls-files", *folders], cwd=ROOT, text=True).split()
    expected = {re.sub("^templates/", "batak_site/templates/", path) for path in tracked}
    expected |= {path.removesuffix(".po") + ".mo" for path in tracked if path.endswith(".po")}
    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()
        [metadata] = [name for name in archive.namelist() if name.endswith("/METADATA")]
        required = archive.read(metadata).decode().count("Requires-Dist:")
    assert required == len(re.findall(r"^\w", (ROOT / "requirements.txt").read_text(), re.M))


def test_batak_serve_plays_a_match_and_writes_only_to_its_data_folder(wheel, tmp_path):
    installed, home = tmp_path / "venv", tmp_path / "home"
    home.mkdir()
    venv.create(installed, symlinks=True)
    subprocess.run(
        [*PIP, "--python", installed / "bin/python", "install", "--no-deps", wheel], check=True
    )
    [packages] = installed.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    before = set(installed.rglob("*"))

    port = free_port()
    url = f"http://127.0.0.1:{port}"
    env = bare_environment(HOME=str(home), BATAK_TIME_SCALE="0.1", BATAK_PRELOAD_SEARCH="off")
    command = [installed / "bin/batak", "serve", "--port", str(port)]
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(command, cwd=home, env=env))
        stack.callback(server.terminate)
        welcome = wait_for(lambda: urllib.request.urlopen(url).read().decode(), "the site")
        assert "Üye ol" in welcome

        visitor = sign_up(url, "Ayşe")
        path = visitor.post("/play/practice/", mode="kozmaca")
        page = visitor.get(path)
        for asset in set(re.findall(r'"(/static/[^"]+)"', page)):
            urllib.request.urlopen(url + asset).close()
        assert "Bağlantı" in visitor.get("/translations.js")

        tab, rng = stack.enter_context(visitor.connect(path)), random.Random(0)
        tab.until_dealt()
        while not finished([tab]):
            play_one_move([tab], rng)
        record = visitor.get(tab.table["match"]["record_url"])
    assert judge(msgspec.json.decode(record, type=Record)).clean
    assert set(installed.rglob("*")) == before
    assert list(home.iterdir()) == [home / ".local"]
    assert (home / ".local/share/batak/batak.sqlite3").exists()
