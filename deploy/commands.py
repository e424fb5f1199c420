"""What an operator asks for. Each command leaves a running site as it was if it fails."""

import json
import secrets
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from deploy import caddy, databases, questions, releases, settings
from deploy.questions import until_right
from deploy.settings import BEHIND_CADDY, SERVICES, on_postgresql
from deploy.site import Site, advise, stop
from deploy.system import DATA, SetupError, add_user, install_packages, say


def install(settings_file: Path | None, backup: Path | None, from_bucket: bool) -> None:
    """Set the site up, or change the answers that it was set up with."""
    running = Site.installed() if releases.CURRENT.exists() else None
    if running and (settings_file or backup or from_bucket):
        raise SetupError(
            "A site is installed here. `install` alone changes its answers, and `restore` its data."
        )
    known = dict(SERVICES) if backup and _is_of_postgresql(backup) else {}
    if settings_file or settings.FILE.exists():
        known |= settings.read(settings_file or settings.FILE)
    if from_bucket and not known.get("BATAK_BACKUP_KEY"):
        raise SetupError("--from-bucket needs --settings with the bucket and its BATAK_BACKUP_KEY.")
    known |= BEHIND_CADDY | questions.about_the_site(known)

    install_packages("caddy", "python3-venv")
    add_user()
    if on_postgresql(known):
        databases.provide_services()
    site = Site(running.release if running else releases.build(), known)
    if backup or from_bucket:
        site.having({"BATAK_HTTPS": "off"}).restore(backup)  # With HTTPS, it would demand a key.
    site.settings.setdefault("SECRET_KEY", _secret_key())
    until_right(lambda: _set_up_mail(site))
    until_right(lambda: _set_up_bucket(site))
    site.manage("migrate", "--noinput")
    if not site.has_operator():
        until_right(lambda: site.add_operator(questions.about_the_login()))

    with _or_back_to(running) if running else nullcontext():
        caddy.serve(site.domains)
        site.start()
        for domain in site.domains:
            caddy.await_certificate(domain)
    advise("backup")
    say(f"The site is at https://{site.domains[0]}/. Keep a copy of {settings.FILE} elsewhere.")
    advise("doctor")


def upgrade() -> None:
    """Back up and change to the checkout's version. If that does not come up, go back."""
    old = Site.installed()
    new = replace(old, release=releases.build())
    if new == old:
        say(f"Version {old.release.name} is installed already.")
        return
    if releases.is_older(new.release, old.release):
        raise SetupError("The checkout is older than the site. To go back, use `rollback`.")
    try:
        old.manage("audit")
    except SetupError as error:  # Its backup could not be restored.
        raise SetupError(f"The site fails its audit, and so is not upgraded:\n{error}") from None
    with _or_back_to(old):
        stop()
        backup = old.back_up()
        try:
            say("Migrating the database.")
            new.manage("migrate", "--noinput")
            new.manage("audit")
            caddy.serve(new.domains)
            new.start()
        except BaseException:
            stop()
            old.restore(backup, expendable=True)
            raise
    releases.keep_way_back(old.release, backup)
    releases.remove_unused()
    say(f"Upgraded to version {new.release.name}.")
    advise("doctor")


def rollback(yes: bool) -> None:
    """Go back to the version and the data of just before the last upgrade."""
    new, backup = Site.installed(), releases.PREVIOUS_BACKUP.resolve()
    if not releases.PREVIOUS.exists():
        raise SetupError("There is no upgrade to go back from.")
    if not backup.exists():
        raise SetupError(f"It is too late to go back: {backup} is gone.")
    _replace(new, replace(new, release=releases.PREVIOUS.resolve()), backup, yes)
    releases.forget_way_back()


def restore(backup: Path | None, from_bucket: bool, yes: bool) -> None:
    """Replace the site's data with a backup's."""
    site = Site.installed()
    _replace(site, site, None if from_bucket else backup, yes)


def use_postgresql() -> None:
    """Move the site from SQLite to PostgreSQL and Redis."""
    old = Site.installed()
    if on_postgresql(old.settings):
        say("The site is on PostgreSQL already.")
        return
    new = old.having(SERVICES)
    databases.provide_services()
    with _or_back_to(old):
        stop()
        new.restore(old.back_up())
        new.start()
    databases.drop_files()
    say("The site is on PostgreSQL and Redis.")
    advise("doctor")


def _is_of_postgresql(backup: Path) -> bool:
    """Whether it is a backup at all is for the site to say."""
    with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(backup) as archive:
        return bool(json.loads(archive.read("manifest.json"))["vendor"] == "postgresql")
    return False


def _secret_key() -> str:
    """The one that a backup has left in the data folder keeps its members logged in."""
    stored = DATA / "secret_key"
    return stored.read_text().strip() if stored.exists() else secrets.token_hex(32)


def _set_up_mail(site: Site) -> None:
    site.settings.update(questions.about_mail(site.settings))
    site.send_test_mail()


def _set_up_bucket(site: Site) -> None:
    site.settings.update(questions.about_the_bucket(site.settings))
    if site.settings.get("BATAK_BACKUP_BUCKET"):
        if not site.settings.get("BATAK_BACKUP_KEY"):
            site.settings["BATAK_BACKUP_KEY"] = site.manage("backup", "--new-key")
        try:
            site.manage("doctor", "bucket")
        except SetupError as error:
            raise SetupError(f"BUCKET or its key is wrong:\n{error}") from None


def _replace(running: Site, wanted: Site, backup: Path | None, yes: bool) -> None:
    if not yes:
        name = backup.name if backup else "the bucket's newest copy"
        say(f"All that has happened on the site since {name} was made will be undone.")
        if not (sys.stdin.isatty() and input("Go on? [y/N]: ").strip().lower() in ("y", "yes")):
            raise SetupError("Nothing was changed. With --yes, this is not asked.")
    with _or_back_to(running):
        stop()
        wanted.restore(backup)
    wanted.start()


@contextmanager
def _or_back_to(site: Site) -> Iterator[None]:
    try:
        yield
    except BaseException:
        say("That did not work. Going back to the site as it was.")
        try:
            site.start()
            caddy.serve(site.domains)
        except SetupError as error:  # which must not hide the first
            say(str(error))
        raise
