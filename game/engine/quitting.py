"""How long someone who keeps quitting rated matches waits before they may join another."""

QUITS_COUNT_FOR_DAYS = 7
FIRST_WAIT_MINUTES = 5
LONGEST_WAIT_MINUTES = 24 * 60


def minutes_to_wait(recent_quits: int) -> int:
    """One quit is forgiven, since phones ring. After that, each trebles the wait."""
    if recent_quits < 2:
        return 0
    return min(FIRST_WAIT_MINUTES * int(3 ** (recent_quits - 2)), LONGEST_WAIT_MINUTES)
