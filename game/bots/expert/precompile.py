"""A process that fills the cache of machine code, at a low priority."""

import fcntl
import os
import sys
from pathlib import Path

NICENESS = 5  # At the lowest priority, it would wait for minutes on a busy machine.


def main(cache_dir: Path) -> None:
    os.nice(NICENESS)
    cache_dir.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It may be the data folder.
    cache_dir.mkdir(exist_ok=True)
    with (cache_dir / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Of workers that start together, only one compiles.
        from game.bots.expert import machine_code

        machine_code.load(cache_dir)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
