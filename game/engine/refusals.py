"""Why the engine turns a move down."""

from enum import StrEnum


class Reason(StrEnum):
    """The rules' reasons stand in the order in which they apply."""

    WRONG_PHASE = "wrong_phase"
    ALREADY_SURRENDERED = "already_surrendered"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_BID = "bad_bid"
    NOT_IN_HAND = "not_in_hand"
    TRUMPS_NOT_BROKEN = "trumps_not_broken"
    MUST_FOLLOW = "must_follow"
    MUST_TRUMP = "must_trump"
    MUST_RAISE = "must_raise"
    MUST_OVERTRUMP = "must_overtrump"

    # Only a live match gives these.
    STALE = "stale"
    NO_SEAT = "no_seat"
    TAKEN_OVER = "taken_over"
    OTHER_HAND = "other_hand"
    NO_CLAIM = "no_claim"
    NO_PRACTICE = "no_practice"
    NO_UNDO = "no_undo"


class IllegalMoveError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
