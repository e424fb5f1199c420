"""Why a request at a table is turned down, and how each reason is put to the member."""

from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from game.engine.refusals import Reason
from ledger.templatetags.numbers import grouped

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise


class TableReason(StrEnum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    TOO_MANY_MESSAGES = "too_many_messages"
    TOO_MANY_SOCKETS = "too_many_sockets"
    FAULT = "fault"
    ALREADY_SEATED = "already_seated"
    NO_SUCH_SEAT = "no_such_seat"
    SOLO_ONLY = "solo_only"
    PHRASES_ONLY = "phrases_only"
    SEAT_TAKEN = "seat_taken"
    TABLE_FULL = "table_full"
    BARRED = "barred"
    UNWELCOME = "unwelcome"
    ALREADY_PLAYED = "already_played"
    NOT_ALL_HERE = "not_all_here"
    NO_PARTNERS = "no_partners"
    NOT_HOST = "not_host"
    TABLE_CHANGED = "table_changed"
    ALREADY_STARTED = "already_started"
    REMATCH_PENDING = "rematch_pending"
    NO_REMATCH = "no_rematch"
    TABLE_CLOSED = "table_closed"
    CANNOT_PAY = "cannot_pay"
    GUEST_NO_GOLD = "guest_no_gold"
    GUEST_NO_DAILY = "guest_no_daily"
    GUEST_NO_TEXT = "guest_no_text"
    BAD_TOKEN = "bad_token"
    TOKEN_CHANGED = "token_changed"
    OWN_BOT = "own_program"
    BANNED = "banned"
    NOT_FOR_BOTS = "not_for_programs"
    NO_SUCH_BOT = "no_such_program"
    BOT_BUSY = "program_busy"
    BOT_NAME_TAKEN = "program_name_taken"
    BOT_NO_GOLD = "program_no_gold"
    BOT_UNAVAILABLE = "program_unavailable"
    TOO_MANY_BOTS = "too_many_programs"
    MUST_WAIT = "must_wait"
    PAUSED = "paused"
    NO_BOTS = "no_bots"
    MATCH_OVER = "match_over"
    LOGGED_OUT = "logged_out"
    EMPTY = "empty"
    TOO_LONG = "too_long"
    TOO_FAST = "too_fast"
    MUTED = "muted"
    SEATED_ONLY = "seated_only"
    NOTHING_TO_REPORT = "nothing_to_report"
    TOO_MANY_REPORTS = "too_many_reports"
    ALREADY_JUDGED = "already_judged"
    ALREADY_REVIEWED = "already_reviewed"
    ALREADY_OPEN = "already_open"
    ALREADY_DONE = "already_done"
    NO_APPEAL = "no_appeal"
    OWN_SANCTION = "own_sanction"
    NO_OWN_NAME = "no_own_name"
    NAME_TAKEN = "name_taken"
    NO_SUCH_MEMBER = "no_such_member"
    CANNOT_BEFRIEND = "cannot_befriend"
    ASKED_TODAY = "asked_today"
    TOO_MANY_REQUESTS = "too_many_requests"
    TOO_MANY_FRIENDS = "too_many_friends"
    NO_REQUEST = "no_request"
    NOT_FRIENDS = "not_friends"
    FRIEND_CANNOT_COME = "friend_cannot_come"
    NO_SEAT_TO_OFFER = "no_seat_to_offer"
    INVITED_JUST_NOW = "invited_just_now"
    SALT_LATE = "salt_late"
    NO_EXPERT = "no_expert"
    PRACTICE_ONLY = "practice_only"
    TOO_MANY_PUT_DOWN = "too_many_put_down"
    TOO_MANY_REVIEWS = "too_many_reviews"


class RefusedError(Exception):
    """The request changed nothing."""

    def __init__(self, reason: StrEnum, **numbers: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.numbers = numbers

    @property
    def wording(self) -> str:
        return str(MESSAGES[self.reason])

    @property
    def message(self) -> str:
        """In the active language."""
        return self.wording % {name: grouped(n) for name, n in self.numbers.items()}


class MutedError(RefusedError):
    def __init__(self, mute: Sanction) -> None:
        super().__init__(TableReason.MUTED)
        self.mute = mute

    @property
    def message(self) -> str:
        return self.mute.notice()


MESSAGES: dict[StrEnum, "_StrPromise"] = {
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
    Reason.NO_CLAIM: _("The remaining tricks are not sure to be yours."),
    TableReason.NO_SUCH_SEAT: _("This table has no such seat."),
    TableReason.SOLO_ONLY: _("That can be done only at a solo table."),
    TableReason.PHRASES_ONLY: _(
        "Your hand lies open, so until the deal ends you can send only emojis and fixed phrases."
    ),
    TableReason.MALFORMED: _("The table could not read that message."),
    TableReason.TOO_LARGE: _("That message is too long."),
    TableReason.TOO_MANY_MESSAGES: _("That was too much at once. Wait a moment, and try again."),
    TableReason.TOO_MANY_SOCKETS: _(
        "You have tables open in more than %(most)s tabs, so this one is disconnected."
    ),
    TableReason.FAULT: _("Something went wrong on our side, so that was not done."),
    TableReason.ALREADY_SEATED: _("You already sit at a table. Leave it before you join another."),
    TableReason.SEAT_TAKEN: _("That seat is taken."),
    TableReason.TABLE_FULL: _("Every seat is taken."),
    TableReason.BARRED: _("The host has removed you from this table."),
    TableReason.UNWELCOME: _("You cannot sit at this table. Try another."),
    TableReason.ALREADY_PLAYED: _(
        "You have left this match, so you cannot take another seat in it."
    ),
    TableReason.NOT_ALL_HERE: _("A match for gold starts only when everyone is here."),
    TableReason.NO_PARTNERS: _("This game has no partners."),
    TableReason.NOT_HOST: _("Only the host can do that."),
    TableReason.TABLE_CHANGED: _(
        "Someone has just come or gone. Look at the seats, and try again."
    ),
    TableReason.ALREADY_STARTED: _("The match has already started."),
    TableReason.REMATCH_PENDING: _("The players are deciding whether to play again."),
    TableReason.NO_REMATCH: _("The offer to play again is not open."),
    TableReason.TABLE_CLOSED: _("This table has closed."),
    TableReason.CANNOT_PAY: _("You need %(stake)s gold to play at this table."),
    TableReason.GUEST_NO_GOLD: _("Tables for gold are for members. Sign up, and you get gold."),
    TableReason.GUEST_NO_DAILY: _("Today's match is for members. Guests can play the past days."),
    TableReason.GUEST_NO_TEXT: _("Guests chat with emojis and phrases. Sign up to write your own."),
    TableReason.BAD_TOKEN: _("That token is unknown, or was revoked. Make one in your settings."),
    TableReason.TOKEN_CHANGED: _(
        "That form was sent before, so nothing changed. A token is shown only once."
    ),
    TableReason.OWN_BOT: _("You have this bot already, and its token has not changed."),
    TableReason.BANNED: _("Staff have banned this bot or its owner."),
    TableReason.NOT_FOR_BOTS: _("A bot account can only play its own seat."),
    TableReason.NO_SUCH_BOT: _("No bot has that name."),
    TableReason.BOT_BUSY: _("That bot sits at another table. Try again later."),
    TableReason.BOT_NAME_TAKEN: _(
        "That name is taken, or looks just like one that is. Choose another."
    ),
    TableReason.BOT_NO_GOLD: _("Members' bots play only at tables without gold."),
    TableReason.BOT_UNAVAILABLE: _("That bot cannot come to this table."),
    TableReason.TOO_MANY_BOTS: _("You can have %(most)s bots. Delete one to make another."),
    TableReason.MUST_WAIT: _(
        "You have quit rated matches lately. You can join another in %(minutes)s min."
    ),
    TableReason.PAUSED: _(
        "The site is due for maintenance, so no new match can start. Try again a little later."
    ),
    TableReason.NO_BOTS: _("Bots do not play at tables of more than %(stake)s gold."),
    TableReason.MATCH_OVER: _("This match has ended."),
    TableReason.LOGGED_OUT: _("You are no longer logged in."),
    TableReason.SALT_LATE: _("That salt came too late to be used."),
    TableReason.NO_EXPERT: _("The expert does not know this game."),
    TableReason.PRACTICE_ONLY: _("Hints are for practice tables only."),
    TableReason.TOO_MANY_REVIEWS: _(
        "You can ask for %(most)s reviews in an hour. Try again later."
    ),
    TableReason.TOO_MANY_PUT_DOWN: _(
        "You have %(most)s unfinished challenges. Finish one of them first; the lobby lists them."
    ),
    TableReason.EMPTY: _("There is nothing to send."),
    TableReason.TOO_LONG: _("A message has at most %(most)s characters. Shorten it a little."),
    TableReason.TOO_FAST: _("Not so fast. You can write again in %(seconds)s s."),
    TableReason.SEATED_ONLY: _("Only those who sit at this table can chat here."),
    TableReason.NOTHING_TO_REPORT: _("That message or player is no longer here."),
    TableReason.TOO_MANY_REPORTS: _("You can make %(most)s reports in an hour. Try again later."),
    TableReason.ALREADY_REVIEWED: _("Staff have already looked at your report of this message."),
    TableReason.ALREADY_OPEN: _("A report about the same thing is already open."),
    TableReason.ALREADY_DONE: _("That had been done already, so nothing changed."),
    TableReason.NO_APPEAL: _("You have appealed this already, or it has ended."),
    TableReason.OWN_SANCTION: _("You gave this sanction, so another moderator answers its appeal."),
    TableReason.NO_OWN_NAME: _("This player has no name of their own to take away."),
    TableReason.NAME_TAKEN: _("Another member has that name now."),
    TableReason.NO_SUCH_MEMBER: _("No other member has that name."),
    TableReason.CANNOT_BEFRIEND: _("You cannot add this player as a friend."),
    TableReason.ASKED_TODAY: _("You can ask the same member only once in 24 hours."),
    TableReason.TOO_MANY_REQUESTS: _("You can send %(most)s friend requests in 24 hours."),
    TableReason.TOO_MANY_FRIENDS: _("One of you has %(most)s friends, which is the most."),
    TableReason.NO_REQUEST: _("That request is no longer open."),
    TableReason.NOT_FRIENDS: _("You can invite only your friends."),
    TableReason.FRIEND_CANNOT_COME: _("This friend cannot come to a table for now."),
    TableReason.NO_SEAT_TO_OFFER: _("Your table has no seat for this friend."),
    TableReason.INVITED_JUST_NOW: _("They have just seen your invitation. Wait a minute."),
    TableReason.ALREADY_JUDGED: _("Another moderator has just closed this report."),
}
