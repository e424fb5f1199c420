"""The site's own settings, with a wall clock that jumps by the seconds written to a file."""

import os
import threading
import time
from pathlib import Path

import time_machine

from batak_site.settings import *  # noqa: F403


def _follow(order):
    offset = 0
    while True:
        if order.exists() and (wanted := int(order.read_text() or offset)) != offset:
            time_machine.travel(time.time() + wanted - offset).start()
            time.time()  # It ticks from its first reading, and a sleeping process would lag.
            offset = wanted
        time.sleep(0.05)


_order = Path(os.environ["BATAK_DATA_DIR"]) / "clock"
threading.Thread(target=_follow, args=[_order], daemon=True).start()
