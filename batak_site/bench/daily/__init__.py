"""The daily match: the CPU that a member costs, and the wait for a bot."""

from typing import Any

from batak_site.bench.daily import cpu, waiting


def run() -> dict[str, Any]:
    return {"waiting": waiting.run(), "cpu": cpu.run()}
