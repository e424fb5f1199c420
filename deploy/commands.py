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
from deploy.settings import BEHIND_CADDY, SERVICES, Settings, on_postgresql
from deploy.site import Site, see_the_doctor, stop
from deploy.system import SetupError, add_user, install_packages, say


def install(settings_file: Path | None = None, backup: Path | None = None) -> None:
    """Set the site up, or change the answers that it was set up with."""
    running = Site.installed() if releases.CURRENT.exists() else None
    if running and (settings_file or backup):
        raise SetupError("A site is installed here. To replace its data, use `restore`.")
    known = _implied_by(backup) if backup else {}
    if settings_file or settings.FILE.exists():
        known |= settings.read(settings_file or settings.FILE)
    known = {"SECRET_KEY": secrets.token_hex(32)} | known | BEHIND_CADDY
    known |= questions.about_the_site(known)

    install_packages("caddy", "python3-venv")
    add_user()
    site = Site(running.release if running else releases.build(), known)
    if on_postgresql(known):
        databases.provide_services()
    site = until_right(lambda: _with_mail(site))
    if backup:
        site.restore(backup)
    site.manage("migrate", "--noinput")
    if not site.has_operator():
        until_right(lambda: site.add_operator(questions.about_the_login()))
    site = until_right(lambda: _with_bucket(site))

    with _or_back_to(running) if running else nullcontext():
        caddy.serve(site.domains)
        site.start()
        for domain in site.domains:
            caddy.await_certificate(domain)
    say(f"The site is at https://{site.domains[0]}/. Keep a copy of {settings.FILE} elsewhere.")
    see_the_doctor()


def upgrade() -> None:
    """Back up and change to the checkout's version. If that does not come up, go back."""
    old = Site.installed()
    new = replace(old, release=releases.build())
    if new == old:
        say(f"Version {old.release.name} is installed already.")
        return
    old.manage("audit")  # or the backup could not be restored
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
            old.restore(backup)
            raise
    releases.keep_way_back(old.release, backup)
    releases.remove_unused()
    say(f"Upgraded to version {new.release.name}.")
    see_the_doctor()


def rollback(yes: bool = False) -> None:
    """Go back to the version and the data of just before the last upgrade."""
    new, backup = Site.installed(), releases.PREVIOUS_BACKUP.resolve()
    if not releases.PREVIOUS.exists():
        raise SetupError("There is no upgrade to go back from.")
    if not backup.exists():
        raise SetupError(f"It is too late to go back: {backup} is gone.")
    _replace(new, replace(new, release=releases.PREVIOUS.resolve()), backup, yes)
    releases.forget_way_back()


def restore(backup: Path, yes: bool = False) -> None:
    """Replace the site's data with a backup's."""
    site = Site.installed()
    _replace(site, site, backup, yes)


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
    see_the_doctor()


def _implied_by(backup: Path) -> Settings:
    """Whether it is a backup at all is for the site to say."""
    implied: Settings = {}
    with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(backup) as archive:
        if json.loads(archive.read("manifest.json"))["vendor"] == "postgresql":
            implied |= SERVICES
        implied["SECRET_KEY"] = archive.read("secret_key").decode().strip()
    return implied


def _with_mail(site: Site) -> Site:
    site = site.having(questions.about_mail(site.settings))
    site.send_test_mail()
    return site


def _with_bucket(site: Site) -> Site:
    site = site.having(questions.about_the_bucket(site.settings))
    if site.settings["BATAK_BACKUP_BUCKET"]:
        try:
            say(site.manage("backup", "--nightly"))
        except SetupError as error:
            raise SetupError(f"BUCKET did not take a backup: {error}") from None
    return site


def _replace(running: Site, wanted: Site, backup: Path, yes: bool) -> None:
    if not yes:
        say(f"All that has happened on the site since {backup.name} was made will be undone.")
        if not (sys.stdin.isatty() and input("Go on? [y/N]: ").strip().lower() in ("y", "yes")):
            raise SetupError("Nothing was changed. With --yes, this is not asked.")
    with _or_back_to(running):
        stop()
        wanted.back_up()
        wanted.restore(backup)
    wanted.start()


@contextmanager
def _or_back_to(site: Site) -> Iterator[None]:
    try:
        yield
    except BaseException:
        say("That did not work. Going back to the site as it was.")
        site.start()
        caddy.serve(site.domains)
        raise
