"""The coach's answer, as data. Reviews store it, and `game.wording.coach` puts it into words."""

from enum import StrEnum, auto

from msgspec import Struct

from game.engine.cards import Card, Cards, Suit
from game.engine.seats import Seat


class Kind(StrEnum):
    """Stored reviews hold these values, so none may be renamed."""

    # Nothing in the cards
    ON_AVERAGE = auto()
    CLOSE = auto()
    ONLY_MOVE = auto()
    LITTLE_IN_IT = auto()
    BEHIND_IN_MATCH = auto()
    AHEAD_IN_MATCH = auto()
    LEVEL_IN_MATCH = auto()
    # An auction
    WORTH_THE_BID = auto()
    NEEDS_OWN_TRUMP = auto()
    SHUT_OUT = auto()
    BID_NO_MORE = auto()
    SHORT_OF_THE_BID = auto()
    PARTNER_HAS_BID = auto()
    FORCED_IS_CHEAPER = auto()
    LEAVE_THE_FORCED = auto()
    GOOD_IN_DEFENCE = auto()
    LONGER_TRUMPS = auto()
    BETTER_TRUMPS = auto()
    # A bid of one's own
    OVERBID = auto()
    NO_MARGIN = auto()
    UNDERBID = auto()
    FIT_FOR_NIL = auto()
    CAN_DUCK = auto()
    UNFIT_FOR_NIL = auto()
    # A burial
    BURY_A_SUIT = auto()
    BURY_TO_SHORTEN = auto()
    BURY_NO_TRUMP = auto()
    BURY_NO_WINNER = auto()
    BURY_NO_GUARD = auto()
    KEEP_LENGTH = auto()
    # A lead
    WILL_BE_RUFFED = auto()
    MAY_BE_RUFFED = auto()
    GIVES_A_RUFF = auto()
    OUTRANKED = auto()
    KEEP_OVER = auto()
    KEEP_TO_CAPTURE = auto()
    KEEP_TOP_TRUMP = auto()
    THINS_THE_SUIT = auto()
    LEAVE_THE_SUIT = auto()
    LEADS_AWAY = auto()
    KEEP_ENTRY = auto()
    KEEP_TRUMP = auto()
    KEEP_CONTROL = auto()
    DRAW_TRUMPS = auto()
    CLEAR_TRUMPS = auto()
    DRAW_SMALL_TRUMPS = auto()
    CASH_BEFORE_RUFF = auto()
    CASH_WHILE_ON_LEAD = auto()
    SET_UP = auto()
    SET_UP_LENGTH = auto()
    FORCE_A_TRUMP = auto()
    FORCE_TO_PROTECT = auto()
    EXIT = auto()
    LEAD_LOW = auto()
    LEAD_HIGH = auto()
    TO_THE_WINNER = auto()
    TO_PARTNER = auto()
    RUFF_OPPOSITE = auto()
    PARTNER_RUFFS = auto()
    PARTNER_MAY_RUFF = auto()
    # A lead or a discard
    LAST_OF_SUIT = auto()
    SHORTEN = auto()
    SHORTEN_PARTNER = auto()
    KEEP_GUARD = auto()
    KEEP_WINNER = auto()
    KEEP_EXIT = auto()
    # Following
    TAKE_IT = auto()
    RUFF_IT = auto()
    PLAY_HIGH = auto()
    RUFF_HIGH = auto()
    RUFF_OVER_VOID = auto()
    WIN_CHEAPLY = auto()
    FINESSE = auto()
    WOULD_BE_BEATEN = auto()
    WOULD_BE_RUFFED = auto()
    WOULD_BE_OVERRUFFED = auto()
    THROW_A_LOSER = auto()
    HOLD_UP = auto()
    PARTNER_HAS_IT = auto()
    PARTNER_PLAYS_LATER = auto()
    PARTNER_MUST_RAISE = auto()
    UNBLOCK = auto()
    KEEP_SMALL_TO_LEAD = auto()
    KEEP_FOR_PARTNER = auto()
    # Somebody's bid
    PARTNER_NEEDS_TRICKS = auto()
    MAKE_WAY = auto()
    DRAW_FOR_PARTNER = auto()
    SPARE_PARTNER = auto()
    DENY_THE_TRICK = auto()
    DENY_A_RUFF = auto()
    DENY_THE_SUIT = auto()
    KEEP_A_STOPPER = auto()
    KEEP_THE_TOP = auto()
    ATTACK_THE_SUIT = auto()
    DRAW_AGAINST = auto()
    WEAR_DOWN_TRUMPS = auto()
    ENOUGH_TRICKS = auto()
    NIL_STAY_UNDER = auto()
    NIL_SHED = auto()
    NIL_KEEP_LOW = auto()
    COVER_NIL = auto()
    OVERTAKE_NIL = auto()
    KEEP_COVER = auto()
    LET_NIL_DISCARD = auto()
    LEAVE_IT_TO_NIL = auto()
    PLAY_UNDER_NIL = auto()
    KEEP_LOW_FOR_NIL = auto()
    NO_DISCARD_FOR_NIL = auto()
    NO_SHELTER_FOR_NIL = auto()
    LEAD_AT_NIL = auto()
    SHED_OVER_NIL = auto()
    STRIP_NIL = auto()


class Reason(Struct, frozen=True, omit_defaults=True):
    """Each kind's sentence says what its fields mean."""

    kind: Kind
    card: Card | None = None  # in a hand that the seat plays
    against: Card | None = None  # in the trick, or yet to be played by another
    seat: Seat | None = None
    suit: Suit | None = None
    count: int | None = None  # known from the position
    tricks: float | None = None  # expected by the search


class Measure(StrEnum):
    BID = auto()  # the chance that the seat's bid is made
    NIL = auto()
    ANY_TRICK = auto()  # the chance to escape the minus for taking none
    TRICKS = auto()
    CONTRACT = auto()  # the chance to make a bid in an auction, were it to stand


class Effect(Struct, frozen=True):
    """The figure that the two choices differ in most, in points. A chance is in percent."""

    measure: Measure
    seat: Seat  # whose figure it is
    better: float
    worse: float | None = None


class Count(Struct, frozen=True):
    """What a hand is worth with one suit as trump."""

    suit: Suit
    tricks: float  # with a partner's or the kitty's, where they count towards the bid
    cards: Cards  # those of the hand that take a trick more often than not


class Why(Struct, frozen=True, omit_defaults=True):
    better: str
    worse: str | None  # what it is set against
    reason: Reason
    effect: Effect | None = None
    counts: tuple[Count, ...] = ()  # for a call or a trump, the best suit first

    @property
    def is_for_match(self) -> bool:
        return self.reason.kind in (Kind.BEHIND_IN_MATCH, Kind.AHEAD_IN_MATCH, Kind.LEVEL_IN_MATCH)

    @property
    def is_borne_out(self) -> bool:
        """False if the two choices came to much the same when they were played out."""
        return self.effect is not None or self.is_for_match
