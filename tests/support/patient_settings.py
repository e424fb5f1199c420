"""The site's own settings, with the times that `timing.patient` asks for."""

import json
import os

from msgspec.structs import replace

from batak_site.settings import *  # noqa: F403
from game.engine.games import Speed
from game.engine.live.clock import Timing
from tests.support.timing import LONG

_usual = Timing.of


def _patient(speed, scale=1):
    timing = _usual(speed, scale)
    if speed is not Speed.FAST:
        timing = replace(timing, turn=LONG, extra=timing.extra and LONG)
    return replace(timing, **json.loads(os.environ["TEST_TIMING"]))


Timing.of = _patient
