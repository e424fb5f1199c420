"""`python3 -m deploy`, as root in a checkout. docs/running/server.md is its manual."""

import fcntl
import os
import shutil
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from deploy import commands
from deploy.system import SetupError


def main() -> None:
    options = vars(_parser().parse_args())
    if not (shutil.which("apt-get") and Path("/run/systemd/system").is_dir()):
        sys.exit("This needs a Debian server that runs systemd.")
    if os.geteuid():
        sys.exit("Run this as root, or with sudo.")
    os.umask(0o022)  # The site's user must be able to read the program.
    os.environ["PATH"] += ":/usr/sbin"  # `su` leaves it out.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # A lost connection must not leave it half done.
    with Path("/run/batak-deploy.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit("Another of these commands is running. Wait for it to end.")
        try:
            options.pop("command")(**options)
        except (SetupError, OSError) as error:
            sys.exit(str(error))
        except (KeyboardInterrupt, EOFError):
            sys.exit("\nStopped. It is safe to run this again.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python3 -m deploy", description="Run Batak on this server.")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[..., None]) -> ArgumentParser:
        name, text = command.__name__.replace("_", "-"), command.__doc__
        choice = choices.add_parser(name, help=text, description=text)
        choice.set_defaults(command=command)
        return choice

    install, _ = add(commands.install), add(commands.upgrade)
    rollback, restore = add(commands.rollback), add(commands.restore)
    install.add_argument(
        "--settings", dest="settings_file", type=_file, metavar="FILE", help="another server's"
    )
    for each in (install, restore):
        source = each.add_mutually_exclusive_group(required=each is restore)
        source.add_argument("--backup", type=_file, metavar="FILE", help="take its data")
        source.add_argument("--from-bucket", action="store_true", help="take the newest copy's")
    for each in (rollback, restore):
        each.add_argument("--yes", action="store_true", help="do not ask")
    add(commands.use_postgresql)
    return parser


def _file(name: str) -> Path:
    if not Path(name).is_file():
        raise ArgumentTypeError(f"There is no file at {name}.")
    return Path(name)


if __name__ == "__main__":
    main()
