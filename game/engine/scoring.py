"""One seat's points for one deal."""

from game.engine.bidding import NIL

PER_TRICK = 10
NO_TRICK = -50
NIL_MADE = 50


def missed(bid: int) -> int:
    return -NIL_MADE if bid == NIL else -PER_TRICK * bid


def tricks_count(bid: int | None, tricks: int) -> int:
    """Every trick scores, unless the declarer falls short or another seat takes none."""
    if bid is None:
        return PER_TRICK * tricks if tricks else NO_TRICK
    return PER_TRICK * tricks if tricks >= bid else missed(bid)


def bid_counts(bid: int | None, tricks: int) -> int:
    """The bid is won or lost, and extra tricks are worth nothing."""
    assert bid is not None, "nobody passes where bids count"
    if bid == NIL:
        return missed(bid) if tricks else NIL_MADE
    return PER_TRICK * bid if tricks >= bid else missed(bid)


def after_leaving(points: int, *, partners: bool) -> int:
    """The deal in which a seat leaves is not scored for it, but a pair keeps its minus."""
    return min(points, 0) if partners else 0
