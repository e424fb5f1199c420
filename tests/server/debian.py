"""A bare Debian with a mail server, and all that the set-up will want to download.

Only this reaches the network. It is kept between runs, until this file or a requirement changes.
"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import trustme

ROOT = Path(__file__).parents[2]
KEPT = Path("/var/cache/batak-tests")
RELEASED = "a8f9310"
SUITE, PYTHON = "trixie", "3.13"
INSTALLED = "systemd,systemd-sysv,ca-certificates,apt-utils,opensmtpd"
AVAILABLE = "git python3 python3-venv caddy postgresql redis-server"

DOMAIN = "batak.localhost"  # For such a name, Caddy uses its own authority.
MAIL_HOST, MAIL_LOGIN, MAIL_PASSWORD = "mail.localhost", f"kulup@{DOMAIN}", "gizli/s#? '$%41"

FILES = {
    "etc/hosts": f"127.0.0.1 localhost server {DOMAIN} www.{DOMAIN} {MAIL_HOST}\n",
    "etc/resolv.conf": "",
    "etc/apt/sources.list": "deb [trusted=yes] file:/downloads/debs ./\n",
    "etc/pip.conf": "[global]\nno-index = yes\nfind-links = /downloads/wheels\n",
    "etc/smtpd.conf": """
pki mail cert "/etc/ssl/private/mail.crt"
pki mail key "/etc/ssl/private/mail.key"
table logins file:/etc/smtpd.logins
table everyone { "@" = "mail" }
listen on 127.0.0.1 port 587 tls-require pki mail auth <logins>
action keep maildir "/var/mail/all" virtual <everyone>
match from auth for any action keep
""",
    # As the world trusts Let's Encrypt.
    "etc/systemd/system/trust-caddy.service": """
[Service]
Environment=ROOT=/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt
ExecStart=sh -c 'until test -s ${ROOT}; do sleep 0.5; done; \\
  cp ${ROOT} /usr/local/share/ca-certificates/caddy.crt; update-ca-certificates'
[Install]
WantedBy=multi-user.target
""",
}


def prepared():
    """A folder with `disk` and `downloads`."""
    build_tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    released = subprocess.check_output(["git", "show", f"{RELEASED}:requirements.txt"], cwd=ROOT)
    requirements = [(ROOT / "requirements.txt").read_text(), released.decode()]
    sources = repr([Path(__file__).read_text(), build_tools, requirements])
    folder = KEPT / f"{SUITE}-{hashlib.sha256(sources.encode()).hexdigest()[:12]}"
    KEPT.mkdir(exist_ok=True)
    with (KEPT / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "whole").exists():
            for outdated in KEPT.glob(f"{SUITE}-*"):
                _run("rm", "-r", "--one-file-system", outdated)
            (folder / "downloads").mkdir(parents=True)
            with ThreadPoolExecutor() as pool:
                wheels = pool.submit(_download_wheels, folder, build_tools, requirements)
                _make_disk(folder / "disk", folder / "downloads/debs")
                wheels.result()
            (folder / "whole").touch()
    return folder


def _download_wheels(folder, build_tools, requirements):
    pip = (sys.executable, "-m", "pip", "download", "--dest", folder / "downloads/wheels")
    pip += ("--python-version", PYTHON, "--only-binary=:all:")
    _run(*pip, *build_tools)
    pins = [{line for line in text.splitlines() if line[:1].isalpha()} for text in requirements]
    # It is published only as source. A server's pip builds it, but this one has no network.
    [source] = [pin for pin in pins[0] if pin.startswith("http-ece==")]
    _run(
        sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder / "downloads/wheels", source
    )
    for each in filter(None, (pins[0] - {source}, pins[1] - pins[0])):
        _run(*pip, "--no-deps", *each)


def _make_disk(disk, debs):
    # In a mount namespace, so that not even a killed debootstrap leaves /proc mounted.
    options = ("--variant=minbase", f"--include={INSTALLED}")
    _run("unshare", "--mount", "--uts", "debootstrap", *options, SUITE, disk)
    apt = "apt-get --yes --option Acquire::Retries=5"
    _inside(
        disk,
        f"""{apt} clean; {apt} update; {apt} install --download-only {AVAILABLE}
        mkdir /debs; cd /debs; mv /var/cache/apt/archives/*.deb .; rm -r /var/lib/apt/lists/*
        apt-ftparchive packages . > Packages""",
    )
    shutil.move(disk / "debs", debs)

    for name, text in FILES.items():
        (disk / name).write_text(text)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(disk / "usr/local/share/ca-certificates/mail.crt")
    certificate = authority.issue_cert(MAIL_HOST)
    certificate.cert_chain_pems[0].write_to_path(disk / "etc/ssl/private/mail.crt")
    certificate.private_key_pem.write_to_path(disk / "etc/ssl/private/mail.key")
    _inside(
        disk,
        f"""echo {MAIL_LOGIN} "$(openssl passwd -6 "$1")" > /etc/smtpd.logins
        chmod 600 /etc/ssl/private/*; install --directory --owner mail /var/mail/all
        update-ca-certificates; systemctl enable trust-caddy; systemctl mask apt-daily.timer""",
        MAIL_PASSWORD,
    )


def _inside(disk, script, *arguments):
    env = {"PATH": "/usr/sbin:/usr/bin"}
    _run("chroot", disk, "sh", "-ec", script, "sh", *arguments, env=env)


def _run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
