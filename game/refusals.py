"""Why a request is turned down. These are the tables' reasons, and each feature has its own."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from game.engine.refusals import Reason
from ledger.templatetags.numbers import grouped


class RefusedError(Exception):
    """The request changed nothing. Frames carry the reason's value, so that must not change."""

    def __init__(self, reason: Reason | TextChoices, **numbers: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.numbers = numbers

    @property
    def message(self) -> str:
        """In the active language."""
        words = RULE_MESSAGES[self.reason] if isinstance(self.reason, Reason) else self.reason.label
        return str(words) % {name: grouped(n) for name, n in self.numbers.items()}


class MutedError(RefusedError):
    def __init__(self, mute: Sanction) -> None:
        super().__init__(TableReason.MUTED)
        self.mute = mute

    @property
    def message(self) -> str:
        return self.mute.notice()


class TableReason(TextChoices):
    MALFORMED = "malformed", _("The table could not read that message.")
    TOO_LARGE = "too_large", _("That message is too long.")
    TOO_MANY_MESSAGES = (
        "too_many_messages",
        _("That was too much at once. Wait a moment, and try again."),
    )
    TOO_MANY_SOCKETS = (
        "too_many_sockets",
        _("You have tables open in more than %(most)s tabs, so this one is disconnected."),
    )
    FAULT = "fault", _("Something went wrong on our side, so that was not done.")
    ALREADY_SEATED = (
        "already_seated",
        _("You already sit at a table. Leave it before you join another."),
    )
    NO_SUCH_SEAT = "no_such_seat", _("This table has no such seat.")
    SOLO_ONLY = "solo_only", _("That can be done only at a solo table.")
    SEAT_TAKEN = "seat_taken", _("That seat is taken.")
    TABLE_FULL = "table_full", _("Every seat is taken.")
    BARRED = "barred", _("The host has removed you from this table.")
    UNWELCOME = "unwelcome", _("You cannot sit at this table. Try another.")
    ALREADY_PLAYED = (
        "already_played",
        _("You have left this match, so you cannot take another seat in it."),
    )
    NOT_ALL_HERE = "not_all_here", _("A match for gold starts only when everyone is here.")
    NO_PARTNERS = "no_partners", _("This game has no partners.")
    NOT_HOST = "not_host", _("Only the host can do that.")
    TABLE_CHANGED = (
        "table_changed",
        _("Someone has just come or gone. Look at the seats, and try again."),
    )
    ALREADY_STARTED = "already_started", _("The match has already started.")
    REMATCH_PENDING = "rematch_pending", _("The players are deciding whether to play again.")
    NO_REMATCH = "no_rematch", _("The offer to play again is not open.")
    TABLE_CLOSED = "table_closed", _("This table has closed.")
    NOBODY_THERE = "nobody_there", _("They are no longer at that table.")
    CANNOT_PAY = "cannot_pay", _("You need %(stake)s gold to play at this table.")
    GUEST_NO_GOLD = (
        "guest_no_gold",
        _("Tables for gold are for members. Sign up, and you get gold."),
    )
    MUST_WAIT = (
        "must_wait",
        _("You have quit rated matches lately. You can join another in %(minutes)s min."),
    )
    PAUSED = (
        "paused",
        _("The site is due for maintenance, so no new match can start. Try again a little later."),
    )
    NO_BOTS = "no_bots", _("Bots do not play at tables of more than %(stake)s gold.")
    MATCH_OVER = "match_over", _("This match has ended.")
    LOGGED_OUT = "logged_out", _("You are no longer logged in.")
    MUTED = "muted"  # `MutedError` has the words.
    NO_SUCH_MEMBER = "no_such_member", _("No other member has that name.")
    SALT_LATE = "salt_late", _("That salt came too late to be used.")
    NO_EXPERT = "no_expert", _("The expert does not know this game.")
    PRACTICE_ONLY = "practice_only", _("Hints are for practice tables only.")


# The engine knows no Django, and so no words.
RULE_MESSAGES = {
    Reason.WRONG_PHASE: _("That cannot be done at this point of the deal."),
    Reason.ALREADY_SURRENDERED: _("You have already surrendered once in this match."),
    Reason.NOT_YOUR_TURN: _("It is not your turn."),
    Reason.BAD_BID: _("That bid is not allowed."),
    Reason.NOT_IN_HAND: _("That card is not in your hand."),
    Reason.TRUMPS_NOT_BROKEN: _("You cannot lead a trump until trumps are broken."),
    Reason.MUST_FOLLOW: _("You must follow the suit that was led."),
    Reason.MUST_TRUMP: _("You have none of that suit, so you must play a trump."),
    Reason.MUST_RAISE: _("You must raise: play a card that beats the trick."),
    Reason.MUST_OVERTRUMP: _("You must play a trump above the one on the table."),
    Reason.STALE: _("The game moved on before your move arrived, so it was not played."),
    Reason.NO_SEAT: _("You have no seat at this table."),
    Reason.TAKEN_OVER: _("A bot is finishing this deal for you."),
    Reason.OTHER_HAND: _("The card is due from the other hand."),
    Reason.NO_PRACTICE: _("That can be done only in a practice match."),
    Reason.NO_UNDO: _("You have no move in this deal that can still be taken back."),
    Reason.NO_CLAIM: _("The remaining tricks are not sure to be yours."),
}
