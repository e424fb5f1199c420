from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from batak_site.running import preflight, web


class Command(BaseCommand):
    help = "Run one web process of a stack. Several may share a port."

    def add_arguments(self, parser: ArgumentParser) -> None:
        preflight.add_address(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        preflight.require_stack_settings()
        web.run(preflight.listen(host, port, shared=True))
