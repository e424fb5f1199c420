import tempfile
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from batak_site.health import SHARED_FOLDER
from batak_site.running import preflight, processes
from batak_site.running.supervisor import supervise


class Command(BaseCommand):
    help = (
        "Bring the database up to date, and run the site on PostgreSQL and Redis: web processes, "
        "a worker for the alarms, workers for the bots, and beat. One that dies is started again."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        preflight.add_address(parser)
        parser.add_argument("--web", type=int, default=2, help="web processes; default: 2")
        parser.add_argument("--bots", type=int, default=1, help="bots' workers; default: 1")

    def handle(self, *args: Any, host: str, port: int, web: int, bots: int, **options: Any) -> None:
        if min(web, bots) < 1:
            raise CommandError("--web and --bots must be at least 1.")
        preflight.require_stack_settings()
        preflight.listen(host, port).close()  # Or it would share the port with another stack.
        preflight.prepare()
        connection.close_pool()  # type: ignore[attr-defined]

        web_commands = processes.on_own_cores([processes.web(host, port)] * web)
        commands = {
            **{f"Web process {n + 1}": each for n, each in enumerate(web_commands)},
            "The alarms' worker": processes.ALARMS,
            **{f"Bots' worker {n + 1}": processes.BOTS for n in range(bots)},
            "Beat": processes.BEAT,
        }
        self.stdout.write(f"Batak is starting at http://{host}:{port}/ (Ctrl+C stops it)")
        self.stdout.flush()
        with tempfile.TemporaryDirectory(prefix="batak-metrics-") as folder:
            supervise(commands, processes.environment(**{SHARED_FOLDER: folder}))
