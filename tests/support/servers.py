"""`python -m tests.support.servers COMMAND…` runs a command on a scratch PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests.bench.servers import missing_programs, throwaway_servers
from tests.bench.waiting import wait_for

__all__ = ["missing_programs", "throwaway_servers", "wait_for"]

if __name__ == "__main__":
    if missing := missing_programs():
        sys.exit(f"Install PostgreSQL and Redis first. Not found: {missing}.")
    with throwaway_servers() as servers:
        command = subprocess.run(sys.argv[1:], env=os.environ | servers.urls, check=False)
        sys.exit(command.returncode)
