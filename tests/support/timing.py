"""Times for a test's site. BATAK_TIME_SCALE alone cannot make clocks long and pauses short."""

import json

LONG = 900_000  # ms, longer than any test
SHORT_PAUSES = {"bot_pause": 50, "trick_pause": 100, "deal_pause": 1_000}


def patient(**changes):
    """For `start_site`: no clock runs out, except at a table whose host chose the fast speed.

    `changes` are fields of the engine's `Timing`.
    """
    timing = {"away_turn": LONG, "salt_wait": LONG, "takeover": LONG, **changes}
    return {
        "DJANGO_SETTINGS_MODULE": "tests.support.patient_settings",
        "TEST_TIMING": json.dumps(timing),
    }
